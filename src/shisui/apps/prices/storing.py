"""The one way in for prices, whether they are crawled, imported, reported or accepted."""

import datetime
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from contextlib import nullcontext
from dataclasses import dataclass, field, replace
from itertools import groupby

from django.db import transaction
from django.utils import timezone

from shisui.apps.prices.identity import Identity, figures_of, fingerprint, identity_of, series_key
from shisui.apps.prices.judging import RECENT, History, Outcome, Stored, Witness
from shisui.apps.prices.models import HeldPrice, Price, Series, State
from shisui.apps.prices.writing import Changes
from shisui.apps.sources.batches import batched
from shisui.apps.sources.models import Source
from shisui.engine.extract.prices.checks import checked
from shisui.engine.extract.prices.quote import Doubt, Quote

_BATCH_QUOTES = 800
_BATCH_SERIES = 100

Batch = dict[Identity, list[Quote]]


@dataclass
class Tally:
    """Every quote is counted once."""

    added: int = 0
    corrected: int = 0
    duplicate: int = 0  # stored, held or rejected already
    outdated: int = 0  # a newer page or a person has corrected it since
    doubtful: list[Quote] = field(default_factory=list)  # newly held, each with its doubt and row

    @property
    def held(self) -> int:
        return len(self.doubtful)

    @property
    def total(self) -> int:
        return self.added + self.corrected + self.duplicate + self.outdated + self.held

    @property
    def reasons(self) -> Counter[str]:
        return Counter(str(quote.doubt) for quote in self.doubtful)

    def count(self, quote: Quote, verdict: Outcome | Doubt) -> None:
        if isinstance(verdict, Doubt):
            self.doubtful.append(replace(quote, doubt=verdict))
        else:
            setattr(self, verdict, getattr(self, verdict) + 1)


def store_quotes(
    source: Source,
    quotes: Iterable[Quote],
    *,
    document_id: int | None = None,
    page_id: int | None = None,
    state: State = State.COLLECTED,
    dry_run: bool = False,
) -> Tally:
    """Store the quotes of one page or file, in short transactions. For a dry run the source need not be saved."""
    today = timezone.localdate()
    if state != State.ACCEPTED:
        quotes = (quote if quote.doubt else checked(quote, today) for quote in quotes)
    tally, witness = Tally(), Witness(document_id, page_id, state)
    for batch in _batches(quotes):
        with nullcontext() if dry_run else transaction.atomic():
            changes = _judge(source, batch, witness, tally)
            if not dry_run:
                changes.write()
    tally.doubtful.sort(key=lambda quote: quote.row or 0)
    return tally


def _batches(quotes: Iterable[Quote]) -> Iterator[Batch]:
    """Each series in the order of its days, which are never split."""
    by_series: Batch = defaultdict(list)
    for quote in quotes:
        by_series[identity_of(quote)].append(quote)
    batch: Batch = {}
    size = 0
    for identity, series in by_series.items():
        if batch and (size + len(series) > _BATCH_QUOTES or len(batch) == _BATCH_SERIES):
            yield batch
            batch, size = {}, 0
        for day, of_day in groupby(sorted(series, key=_day), _day):
            for quote in of_day:
                if size >= _BATCH_QUOTES and (quote.date is None or day != _day(batch[identity][-1])):
                    yield batch
                    batch, size = {}, 0
                batch.setdefault(identity, []).append(quote)
                size += 1
    if batch:
        yield batch


def _judge(source: Source, batch: Batch, witness: Witness, tally: Tally) -> Changes:
    keys = {identity: series_key(source, identity) for identity in batch}
    ids = dict(Series.objects.filter(key__in=keys.values()).values_list("key", "pk"))
    stored = _stored_around({ids[key]: batch[identity] for identity, key in keys.items() if key in ids})
    marks = {identity: [fingerprint(key, quote) for quote in batch[identity]] for identity, key in keys.items()}
    held = {} if witness.state == State.ACCEPTED else _held_before(marks.values())
    seen = {mark for mark, state in held.items() if state != State.RETRACTED}
    changes = Changes(source, witness)
    for identity, quotes in batch.items():
        series_id = ids.get(keys[identity])
        history = History(stored[series_id or 0], witness)
        prices_of_day = Counter(day for day, _ in {(each.date, figures_of(each)) for each in quotes if not each.doubt})
        for quote, mark in zip(quotes, marks[identity], strict=True):
            verdict: Outcome | Doubt
            if mark in seen:
                verdict = Outcome.DUPLICATE
            elif quote.doubt or quote.date is None:
                verdict = quote.doubt or Doubt.NO_DATE
            else:
                verdict = history.judge(quote, quote.date, disputed=prices_of_day[quote.date] > 1)
            seen.add(mark)
            tally.count(quote, verdict)
            if isinstance(verdict, Doubt) and mark in held:
                changes.hold_again(quote, verdict, mark)
            elif isinstance(verdict, Doubt):
                changes.hold(identity, quote, verdict, mark)
            elif verdict == Outcome.ADDED:
                changes.add(identity, series_id, quote)
            elif verdict == Outcome.CORRECTED:
                changes.correct(history.stored[_day(quote)], quote)
    return changes


def _stored_around(quotes_of: dict[int, list[Quote]]) -> defaultdict[int, list[Stored]]:
    """The series of one page mostly share their days, so this is one query."""
    spans = defaultdict(list)
    for series_id, quotes in quotes_of.items():
        if days := [quote.date for quote in quotes if quote.date and not quote.doubt]:
            spans[days[0] - RECENT, days[-1] + RECENT].append(series_id)
    stored = defaultdict(list)
    for span, ids in spans.items():
        for price in map(
            Stored._make, Price.objects.filter(series__in=ids, date__range=span).values_list(*Stored._fields)
        ):
            stored[price.series_id].append(price)
    return stored


def _held_before(marks: Iterable[list[str]]) -> dict[str, int]:
    """The state of each, by fingerprint."""
    held: dict[str, int] = {}
    for wanted in batched({mark for of_series in marks for mark in of_series}, _BATCH_QUOTES):
        found = HeldPrice.objects.filter(fingerprint__in=wanted)
        held.update(found.values_list("fingerprint", "state"))
    return held


def _day(quote: Quote) -> datetime.date:
    return quote.date or datetime.date.min
