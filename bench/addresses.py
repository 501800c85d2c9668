"""What to ask of each route. The routes come from the URL configuration, and their roles and samples from the tests."""

import json
from collections.abc import Iterator
from dataclasses import dataclass, field

from django.urls import URLResolver, get_resolver, reverse

from bench.filling.installation import SAMPLES
from bench.heavy import BODIES, heavy_queries, heavy_samples
from shisui.site.api import api
from tests.site.routes import API_OPERATIONS, OWNED, PAGES

_PUSHED = "only a device's token opens it; `python -m bench.push` times it"
LEFT_OUT = {
    "setup": "it is gone once there is an administrator",
    "logout": "it would end the session that the other requests use",
    "model-use": "it writes a file, which no rollback undoes",
    "term-remove": "it writes a file, which no rollback undoes",
    "example-file-remove": "it removes a file, which no rollback undoes",
    "GET /api/sensors/push": _PUSHED,
    "POST /api/sensors/push": _PUSHED,
}


@dataclass(frozen=True)
class Case:
    route: str
    address: str  # in which {q} stands for a new query each time
    roles: set[str | None] | None  # None where it is the owner of the sample, whoever that is
    method: str = "GET"
    body: dict[str, object] = field(default_factory=dict)


def cases() -> Iterator[Case]:
    samples, queries = json.loads(SAMPLES.read_text()) | heavy_samples(), heavy_queries()
    for name in _page_names(get_resolver().url_patterns):
        if name not in LEFT_OUT:
            roles, *needs = (PAGES | OWNED)[name]
            path = reverse(name, args=[samples[need] for need in needs])
            for query in queries.get(name, [""]):
                yield Case(
                    name, f"{path}?{query}".rstrip("?"), None if name in OWNED else roles, body=BODIES.get(name, {})
                )
    yield Case("/api/openapi.json", "/api/openapi.json", {None})
    for route, methods in api.get_openapi_schema()["paths"].items():
        for method in methods:
            if f"{method.upper()} {route}" not in LEFT_OUT:
                roles, *needs = API_OPERATIONS[method, route]
                path = route.format(id=samples[needs[0]] if needs else None)
                for query in queries.get(route, [""]):
                    yield Case(route, f"{path}?{query}".rstrip("?"), roles, method.upper(), BODIES.get(route, {}))


def _page_names(patterns: list) -> Iterator[str]:
    for pattern in patterns:
        if not isinstance(pattern, URLResolver):
            yield pattern.name
        elif pattern.namespace != "api":
            yield from _page_names(pattern.url_patterns)
