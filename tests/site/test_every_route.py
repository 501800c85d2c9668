"""Tries every route with every role, and on other people's objects. A new route fails here until it is listed."""

import pytest
from django.contrib.auth import SESSION_KEY
from django.http import HttpResponse
from django.urls import URLResolver, get_resolver, path, reverse

from shisui.apps.accounts.models import Organisation, Role, User
from shisui.site import urls
from shisui.site.api import api
from tests.site.routes import API_OPERATIONS, OWNED, PAGES, arguments

ROLES = [None, *Role.values]
FIRM_ROLES = [Role.SUPPLIER.value, Role.ENTERPRISE.value, Role.INSPECTOR.value, Role.FARMER.value]
urlpatterns = [path("undeclared/", lambda request: HttpResponse("secret")), *urls.urlpatterns]


def route_names(patterns):
    for pattern in patterns:
        if not isinstance(pattern, URLResolver):
            yield pattern.name
        elif pattern.namespace != "api":
            yield from route_names(pattern.url_patterns)


def is_refusal(response):
    return response.status_code in (401, 403) or response.get("Location", "").startswith("/login/?next=")


def test_every_page_is_listed():
    assert sorted(route_names(get_resolver().url_patterns), key=str) == sorted([*PAGES, *OWNED])


def test_every_api_operation_is_listed():
    described = {(method, route) for route, methods in api.get_openapi_schema()["paths"].items() for method in methods}
    assert described == set(API_OPERATIONS)
    served = {f"/api/{pattern.pattern}" for pattern in api.urls[0]} - {"/api/", "/api/openapi.json"}
    assert len(served) == len({route for _, route in described})


@pytest.mark.parametrize("role", ROLES)
def test_each_page_admits_just_its_roles(client_as, role):
    sample, client = arguments(), client_as(role)
    for name, (roles, *needs) in PAGES.items():
        address = reverse(name, args=[sample[need] for need in needs])
        for method in ("get", "post"):
            if role and SESSION_KEY not in client.session:  # the last request signed out
                client = client_as(role)
            response = getattr(client, method)(address)
            assert is_refusal(response) == (role not in roles), (name, method)
            assert response.status_code != 404 or name in ("setup", "metrics"), name


@pytest.mark.parametrize(
    ("role", "in_another_organisation"), [*((role, False) for role in ROLES), *((role, True) for role in FIRM_ROLES)]
)
def test_other_peoples_objects_open_only_to_those_who_oversee_them(client_as, role, in_another_organisation):
    sample, client = arguments(), client_as(role)
    if in_another_organisation:
        another = Organisation.objects.create(name="示例另一家单位")
        assert User.objects.filter(username=f"sample-{role}").update(organisation=another)
    for name, (overseers, *needs) in OWNED.items():
        address = reverse(name, args=[sample[need] for need in needs])
        # A route that takes only one of the methods is judged by that one.
        answers = [answer for answer in (client.get(address), client.post(address)) if answer.status_code != 405]
        assert {is_refusal(answer) or answer.status_code == 404 for answer in answers} == {role not in overseers}, name


@pytest.mark.parametrize("role", ROLES)
def test_each_api_operation_admits_just_its_roles(client_as, role):
    sample, client = arguments(), client_as(role)
    for (method, route), (roles, *needs) in API_OPERATIONS.items():
        response = getattr(client, method)(route.format(id=sample[needs[0]] if needs else None))
        assert is_refusal(response) == (role not in roles), route
        assert response.status_code != 404, route


@pytest.mark.parametrize("role", ROLES)
def test_a_route_that_declares_nothing_is_denied(client_as, settings, role):
    settings.ROOT_URLCONF = __name__
    assert is_refusal(client_as(role).get("/undeclared/"))
