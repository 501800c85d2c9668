"""Times whole requests in this process, with the middleware, templates and compression, but no network."""

import gc
import re
from collections.abc import Iterator
from functools import cache
from itertools import cycle

from django.conf import settings
from django.db import connection, transaction
from django.db.models import Q
from django.http import HttpResponse
from django.test import Client
from django.test.utils import CaptureQueriesContext

from bench.addresses import LEFT_OUT, Case, cases
from bench.timing import Timing, print_left_out, print_table
from shisui.apps.accounts.models import Role, User
from shisui.engine.processes import GC_THRESHOLD
from shisui.site.warming import warm_up

RUNS, SECONDS, AT_LEAST = 20, 2, 5
LIMIT = 200
# Those with the most to show come first.
PREFERRED = [
    *("bulk-enterprise", "seller-0", Role.FARMER, Role.ENTERPRISE, Role.SUPPLIER, Role.INSPECTOR),
    *(Role.REPORTER, Role.EDITOR, Role.ADMINISTRATOR),
]
# These differ much by who asks.
ALSO_AS = {
    "desk": Role.values,
    "market": ["seller-0"],
    "feed": [Role.FARMER],
    "/api/recommendations": [Role.FARMER],
    "threads": [Role.FARMER],
}


def measure(title: str, queries: list[str], only: str) -> bool:
    """Says whether every route answered."""
    gc.set_threshold(GC_THRESHOLD)  # these two as a web process starts
    warm_up()
    settings.METRICS_TOKEN = "sample-token-for-timing"
    endless, timings, failed = cycle(queries), [], []
    for case in (each for each in cases() if re.search(only, f"{each.route} {each.address}")):
        try:
            timings += _timings(case, endless)
        except RuntimeError as error:
            failed.append(f"{case.method} {case.address}: {error}")
    print_table(f"Pages and API routes on {title}", timings)
    print(f"{len(timings)} timed; {sum(each.p95 > LIMIT for each in timings)} with a p95 over {LIMIT} ms")
    print("Forms are opened, not sent. A route that takes only POST gets a sample or an empty one, then a rollback.")
    print_left_out(LEFT_OUT)
    for failure in failed:
        print(f"FAILED: {failure}")
    return not failed


def _timings(case: Case, queries: Iterator[str]) -> Iterator[Timing]:
    """As the first account that it answers. An administrator sees every farm, so is timed on those pages too."""
    for name in _accounts():
        if (case.roles is None or _accounts()[name] in case.roles) and (timing := _time(case, name, queries)):
            yield timing
            others = ALSO_AS.get(case.route, [Role.ADMINISTRATOR] if "/sensors/" in case.address else [])
            for other in (each for each in others if each != name and each in _accounts()):
                yield from filter(None, [_time(case, other, queries)])
            return
    raise RuntimeError("it refused every account")


def _time(case: Case, name: str | None, queries: Iterator[str]) -> Timing | None:
    client, method, replies = client_of(name), case.method, []

    def ask() -> None:
        replies.append(_ask(client, method, case.address.replace("{q}", next(queries)), case.body))

    (trial := Timing("")).add(ask)
    if replies[-1].status_code == 405:
        method = "POST"
        trial.add(ask)
    if replies[-1].status_code >= 500:
        raise RuntimeError(f"status {replies[-1].status_code}")
    if replies[-1].status_code >= 400 or replies[-1].get("Location", "").startswith("/login/"):
        return None
    with CaptureQueriesContext(connection) as statements:
        ask()
    note = f"({name or 'visitor'}; {replies[-1].status_code}; {len(statements)} queries)"
    label = f"{method} {case.address}".removeprefix("GET ")
    at_least = AT_LEAST if trial.cpus[-1] < 10 * LIMIT else 1
    return Timing(label[:110], first=trial.walls[-1], note=note).repeat(ask, RUNS, SECONDS, at_least)


def _ask(client: Client, method: str, address: str, body: dict[str, object]) -> HttpResponse:
    if method == "GET":
        token = {"Authorization": f"Bearer {settings.METRICS_TOKEN}"} if address == "/metrics" else {}
        response = client.get(address, headers=token)
        response.getvalue()  # a streamed one does its work now
        return response
    with transaction.atomic():
        options = {"content_type": "application/json"} if address.startswith("/api/") else {}
        response = getattr(client, method.lower())(address, body, **options)
        transaction.set_rollback(True)
    client.cookies.pop("messages", None)
    return response


@cache
def client_of(name: str | None) -> Client:
    client = Client(headers={"host": "localhost", "accept-encoding": "gzip"}, raise_request_exception=False)
    if name:
        client.force_login(User.objects.get(username=name), "django.contrib.auth.backends.ModelBackend")
    return client


@cache
def _accounts() -> dict[str | None, str | None]:
    """Each one's role, by name, in the order to try them. None is a visitor."""
    people = User.objects.filter(Q(username__in=PREFERRED) | ~Q(username__startswith="seller-"))
    roles = dict(people.values_list("username", "role"))
    return {None: None} | {str(name): roles[name] for name in PREFERRED if name in roles} | roles
