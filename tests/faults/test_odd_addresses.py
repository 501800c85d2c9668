"""Every page and API operation, with odd values for each parameter that it is seen to read."""

import re
from contextlib import suppress

import pytest
from django.db import transaction
from django.http import QueryDict
from django.urls import NoReverseMatch, reverse

from shisui.apps.accounts.models import Role
from shisui.site.api import api
from tests.site.routes import API_OPERATIONS, OWNED, PAGES, arguments

HUGE = "9" * 30
NUL, SURROGATE, RAISED_TWO = "a%00b", "%ED%A0%80", "%C2%B2"
ODD = [NUL, SURROGATE, RAISED_TWO, HUGE, "9" * 5000, "0001-01-01", "9999-12-31"]
ODDEST = [NUL, HUGE, "9999-12-31"]


@pytest.fixture
def asked_for(monkeypatch):
    """The names that views and forms look up in a query."""
    names = set()

    def noting(original):
        return lambda query, name, *more, **options: names.add(name) or original(query, name, *more, **options)

    for method in ("__getitem__", "__contains__", "getlist"):
        monkeypatch.setattr(QueryDict, method, noting(getattr(QueryDict, method)))
    return names


def addresses(sample):
    """With a role that may open each."""
    for name, (roles, *needs) in (PAGES | OWNED).items():
        if roles:
            with suppress(NoReverseMatch):
                yield reverse(name, args=[sample[need] for need in needs]), _strongest(roles), set()
    described = api.get_openapi_schema()["paths"]
    for (method, route), (roles, *needs) in API_OPERATIONS.items():
        if method == "get" and roles:
            names = {each["name"] for each in described[route]["get"]["parameters"] if each["in"] == "query"}
            yield route.format(id=sample[needs[0]] if needs else None), _strongest(roles), names


def _strongest(roles):
    return Role.ADMINISTRATOR if Role.ADMINISTRATOR in roles else min(roles, key=str)


def variations(address, names):
    if re.search(r"/\d+", address):
        yield re.sub(r"/\d+", f"/{HUGE}", address)
    for value in ODD if names else ():
        yield f"{address}?{'&'.join(f'{name}={value}' for name in names)}"
        # Alone too, as one refused value often keeps the others from being used.
        yield from (f"{address}?{name}={value}" for name in names if len(names) > 1 and value in ODDEST)


def test_no_odd_value_in_an_address_gives_a_server_error(client_as, asked_for):
    clients, failures, tried = {}, {}, 0
    for address, role, described in addresses(arguments()):
        client = clients[role] = clients.get(role) or client_as(role)
        asked_for.clear()
        client.get(f"{address}?unknown=1")
        for odd in variations(address, sorted((asked_for | described) - {"unknown"})):
            tried += 1
            try:
                with transaction.atomic():
                    assert client.get(odd).status_code < 500
            except Exception as error:
                failures.setdefault(f"{address} {error!r}"[:100], odd[:150])
    assert not failures, "\n".join(f"{odd}: {cause}" for cause, odd in failures.items())
    assert tried > 1000


def test_a_huge_id_is_not_found_and_a_huge_page_number_is_refused(client_as):
    client = client_as(Role.FARMER)
    assert client.get(f"/market/{HUGE}/enquire/").status_code == 404
    assert client.get(f"/api/documents?page={HUGE}").status_code == 422
    assert client.get("/api/documents?page=1000000000").json() == {"items": [], "count": 0}
