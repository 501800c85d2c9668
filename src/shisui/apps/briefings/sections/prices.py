"""Price changes. A change compares the same series in both periods, in one unit."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from itertools import chain
from statistics import fmean

from django.utils.translation import gettext as _

from shisui.apps.briefings.choosing import MAX_PLACES, prices_compared_in
from shisui.apps.briefings.content import Block, Chart, Heading, Line, Paragraph, Table, Text
from shisui.apps.briefings.models import Briefing
from shisui.apps.briefings.periods import Period
from shisui.apps.prices.figures import Per
from shisui.apps.prices.models import Series
from shisui.apps.prices.templatetags.prices import money, product_url
from shisui.apps.prices.visibility import series_for

MAX_CHARTS = 4
_LINES_A_CHART = 3
_LEVEL = 0.0005  # rounds to 0.0%


@dataclass(frozen=True)
class Compared:
    series: Series
    values: dict[date, float]
    before: float
    now: float

    @property
    def unit(self) -> str:
        return Per.KILOGRAM.unit(self.series)

    @property
    def change(self) -> float:
        return self.now / self.before - 1


@dataclass(frozen=True)
class Prices:
    period: Period
    baskets: list[list[Compared]]
    movers: list[Compared]

    @classmethod
    def of(cls, briefing: Briefing) -> "Prices":
        found = _compared(briefing.period, {*briefing.movers, *chain.from_iterable(briefing.baskets)})
        baskets = [[found[number] for number in ids if number in found] for ids in briefing.baskets]
        movers = [found[number] for number in briefing.movers if number in found]
        movers = sorted((each for each in movers if abs(each.change) >= _LEVEL), key=lambda each: -each.change)
        return cls(briefing.period, [basket for basket in baskets if basket], movers)

    def section(self) -> Iterator[Block]:
        yield Heading(_("Price changes"))
        if not self.baskets:
            yield Paragraph(_("No product has prices from the same place in both this period and the one before."))
            return
        yield Table(
            [_("Product"), _("Places compared"), *_figure_headings()], [_average_row(each) for each in self.baskets]
        )
        method = _(
            "Averages of the places that gave a price both in this period and in %(dates)s: "
            "at most %(most)s a product, those with the most days. The appendix lists them."
        )
        yield Paragraph(method % {"dates": self.period.previous.dates, "most": MAX_PLACES}, "note")
        yield from map(self._chart, self.baskets[:MAX_CHARTS])
        if self.movers:
            yield Heading(_("Largest changes at one place"), 2)
            yield _table_of(self.movers)

    def appendix(self) -> Iterator[Block]:
        if self.baskets:
            yield Heading(_("Appendix: the prices compared"))
            yield _table_of(list(chain.from_iterable(self.baskets)))

    def _chart(self, basket: list[Compared]) -> Chart:
        lines = [Line(_place(each.series), each.values) for each in basket[:_LINES_A_CHART]]
        return Chart(_product(basket[0], basket[0].series.name), self.period.previous.first, self.period.last, lines)


def _compared(period: Period, ids: set[int]) -> dict[int, Compared]:
    public = series_for(None).prefetch_related("source").in_bulk(ids)
    values: dict[int, dict[date, float]] = defaultdict(dict)
    for number, day, value in prices_compared_in(period, public).values_list("series", "date", "value"):
        values[number][day] = Per.KILOGRAM.convert(public[number], value)
    found = {}
    for number, by_day in values.items():
        before = [value for day, value in by_day.items() if day < period.first]
        now = [value for day, value in by_day.items() if day >= period.first]
        if any(before) and now:
            found[number] = Compared(public[number], by_day, fmean(before), fmean(now))
    return found


def _average_row(basket: list[Compared]) -> list[Text]:
    name = basket[0].series.name
    figures = _figures(fmean(each.before for each in basket), fmean(each.now for each in basket))
    return [Text(_product(basket[0], name), product_url(name)), Text(str(len(basket))), *figures]


def _table_of(compared: list[Compared]) -> Table:
    rows = [
        [
            Text(_product(each, each.series.product, each.series.grade)),
            _place(each.series),
            *_figures(each.before, each.now),
        ]
        for each in compared
    ]
    return Table([_("Product"), _("Quoted at"), *_figure_headings()], rows, wordy_columns=2)


def _product(compared: Compared, *names: str) -> str:
    return " ".join(filter(None, (*names, compared.series.price_type, f"({compared.unit})")))


def _place(series: Series) -> Text:
    return Text(series.place, series.get_absolute_url())


def _figure_headings() -> list[str]:
    return [_("Period before"), _("This period"), _("Rise or fall")]


def _figures(before: float, now: float) -> list[Text]:
    change = now / before - 1
    return [Text(money(before)), Text(money(now)), Text(f"{change:+.1%}" if abs(change) >= _LEVEL else _("level"))]
