"""Writes what was decided about one batch of quotes. Plain statements, because models are ten times as slow here."""

from django.db import connection
from django.utils import timezone

from shisui.apps.catalog.rows import insert
from shisui.apps.prices import latest
from shisui.apps.prices.identity import Identity, figures_of, new_series, tidy, value_of
from shisui.apps.prices.judging import Stored, Witness
from shisui.apps.prices.models import FIGURES, IDENTITY, Correction, HeldPrice, Price, Series, State
from shisui.apps.sources.models import Source
from shisui.engine.extract.prices.quote import Doubt, Quote

_MAX_WRITTEN_CHARACTERS = 500
_CITED = (*FIGURES, "document_id", "page_id")
_PRICE = (*_CITED, "value", "state")
_HELD = (*_CITED, *IDENTITY, "source_id", "date", "doubt", "fingerprint", "written", "row", "state")
_HELD_AGAIN = (*_CITED, "doubt", "row", "state")

Row = tuple[object, ...]


class Changes:
    def __init__(self, source: Source, witness: Witness) -> None:
        self._source, self._witness = source, witness
        self._series: dict[Identity, int | None] = {}
        self._added: list[tuple[Identity, Quote]] = []
        self._corrected: list[tuple[Stored, Quote]] = []
        self._held: list[Row] = []
        self._held_again: list[Row] = []

    def add(self, identity: Identity, series_id: int | None, quote: Quote) -> None:
        self._series[identity] = series_id
        self._added.append((identity, quote))

    def correct(self, stored: Stored, quote: Quote) -> None:
        self._corrected.append((stored, quote))

    def hold(self, identity: Identity, quote: Quote, doubt: Doubt, mark: str) -> None:
        written = tidy(quote.written, _MAX_WRITTEN_CHARACTERS)
        facts = (self._source.pk, _date(quote), doubt.value, mark, written, quote.row, State.COLLECTED.value)
        self._held.append((*self._cited(quote), *identity, *facts))

    def hold_again(self, quote: Quote, doubt: Doubt, mark: str) -> None:
        """One that was retracted returns to the queue, citing whoever gives it now."""
        self._held_again.append((*self._cited(quote), doubt.value, quote.row, State.COLLECTED.value, mark))

    def write(self) -> None:
        new = {identity: new_series(self._source, identity) for identity, pk in self._series.items() if pk is None}
        Series.objects.bulk_create(new.values())
        ids = {identity: pk or new[identity].pk for identity, pk in self._series.items()}
        added: list[Row] = [(*self._price(quote), ids[identity], _date(quote)) for identity, quote in self._added]
        insert(Price, ", ".join((*_PRICE, "series_id", "date")), added)
        insert(HeldPrice, ", ".join(_HELD), self._held)
        _update(HeldPrice, _HELD_AGAIN, "fingerprint", self._held_again)
        self._write_corrections()
        latest.refresh({*ids.values(), *(stored.series_id for stored, _ in self._corrected)})

    def _write_corrections(self) -> None:
        now = connection.ops.adapt_datetimefield_value(timezone.now())
        replaced: list[Row] = [
            (old.low, old.high, old.average, old.document_id, old.page_id, old.pk, now)
            for old, quote in self._corrected
            if (old.low, old.high, old.average) != figures_of(quote)
        ]
        insert(Correction, ", ".join((*_CITED, "price_id", "replaced_at")), replaced)
        _update(Price, _PRICE, "id", [(*self._price(quote), old.pk) for old, quote in self._corrected])

    def _cited(self, quote: Quote) -> Row:
        return *figures_of(quote), self._witness.document_id, self._witness.page_id

    def _price(self, quote: Quote) -> Row:
        return *self._cited(quote), value_of(quote), int(self._witness.state)


def _update(model: type[Price | HeldPrice], columns: tuple[str, ...], key: str, rows: list[Row]) -> None:
    """Each row ends with its key."""
    assignments = ", ".join(f'"{column}" = %s' for column in columns)
    if rows:
        with connection.cursor() as cursor:
            cursor.executemany(f"UPDATE {model._meta.db_table} SET {assignments} WHERE {key} = %s", rows)  # type: ignore[arg-type]


def _date(quote: Quote) -> str | None:
    return connection.ops.adapt_datefield_value(quote.date)
