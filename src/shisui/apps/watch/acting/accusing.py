"""Whom and what an event blames, under keys that are equal however a name is spelt."""

from collections.abc import Callable, Iterator

from shisui.apps.watch.models import Accused, Event, Hit
from shisui.apps.watch.models.acting import MAX_NAME_CHARACTERS
from shisui.engine.extract.permits import approval_key
from shisui.engine.opinion.assessment import Stance
from shisui.engine.opinion.names.firms import firm_key
from shisui.engine.text.folding import fold

MOST_ACCUSED = 2000  # a national round of spot checks fails a few hundred
SHORTEST_KEY = 3  # 饲料 or a table's "/" names nothing
Kind = Accused.Kind
_KEYS: dict[str, Callable[[str], str]] = {Kind.FIRM: firm_key, Kind.NUMBER: approval_key, Kind.PRODUCT: fold}
_IN_TEXT = {"firms": Kind.FIRM, "numbers": Kind.NUMBER, "products": Kind.PRODUCT}
_IN_ROWS = {"maker": Kind.FIRM, "seller": Kind.FIRM, "number": Kind.NUMBER, "product": Kind.PRODUCT}


def accused_in(event: Event) -> list[Accused]:
    """Unsaved, from its reports as they now stand. A denial or an all-clear blames nobody."""
    found: dict[tuple[str, str], Accused] = {}
    for hit in event.hits.filter(stance=Stance.INCIDENT).only("event", "names", "failures"):
        for kind, written in _blamed(hit):
            key = _KEYS[kind](written)
            if len(key) >= SHORTEST_KEY and max(len(key), len(written)) <= MAX_NAME_CHARACTERS:
                found.setdefault((kind, key), Accused(event=event, kind=kind, key=key, written=written))
    return list(found.values())[:MOST_ACCUSED]


def _blamed(hit: Hit) -> Iterator[tuple[str, str]]:
    """The text of a spot check also names the firms that passed, so only its failed rows count."""
    if hit.failures:
        rows = (row | {"maker": ""} if row.get("disowned") else row for row in hit.failures)  # that maker is a victim
        yield from ((kind, row.get(column) or "") for row in rows for column, kind in _IN_ROWS.items())
    else:
        yield from ((kind, name) for group, kind in _IN_TEXT.items() for name in hit.names.get(group, ()))
