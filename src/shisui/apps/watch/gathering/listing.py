"""Events as plain rows, for other programs."""

from collections.abc import Iterator

from django.db.models import Prefetch

from shisui.apps.watch.models import Event, Hit

_OF_AN_EVENT = ("id", "title", "state", "severity", "kinds", "region", "first_at", "last_at")
_OF_A_HIT = ("id", "at", "stance", "sentences", "names", "failures")


def event_rows() -> Iterator[dict[str, object]]:
    hits = Prefetch("hits", Hit.objects.select_related("document").defer("document__text"))
    for event in Event.objects.filter(hit_count__gt=0).prefetch_related(hits).iterator(200):
        yield _values(event, _OF_AN_EVENT) | {
            "hits": [_values(hit.document, ("title", "url")) | _values(hit, _OF_A_HIT) for hit in event.hits.all()]
        }


def _values(row: object, names: tuple[str, ...]) -> dict[str, object]:
    return {name: getattr(row, name) for name in names}
