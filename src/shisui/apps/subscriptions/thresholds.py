"""A price to be told of."""

from dataclasses import dataclass

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from shisui.apps.prices.figures import Per
from shisui.apps.prices.finding import in_region, of_product
from shisui.apps.prices.models import Series
from shisui.apps.prices.visibility import series_for
from shisui.engine.text.quantities import per_kilogram

_DECIMALS = 6  # as prices are converted, so that 2.2 元/公斤 equals 1.1 元/斤


@dataclass(frozen=True)
class Threshold:
    product: str
    region: str  # or a market; empty for anywhere
    series: int | None
    direction: str  # above or below
    amount: float
    unit: str

    def comparable(self) -> QuerySet[Series]:
        """The public series that it follows: any by weight if its own unit is a weight, or else those in its unit."""
        public = series_for(None)
        found = (
            public.filter(pk=self.series) if self.series else in_region(of_product(public, self.product), self.region)
        )
        return found.filter(per_kilogram__isnull=False) if per_kilogram(self.unit) else found.filter(unit=self.unit)

    def figure(self, series: Series, value: float) -> float:
        """A comparable series' value in this unit."""
        return round(Per.KILOGRAM.convert(series, value) / (per_kilogram(self.unit) or 1), _DECIMALS)

    def is_passed(self, series: Series, value: float | None) -> bool:
        if value is None:
            return False
        figure = self.figure(series, value)
        return figure > self.amount if self.direction == "above" else figure < self.amount

    def passed_now(self) -> list[int]:
        return [each.pk for each in self.comparable() if self.is_passed(each, each.latest_value)]

    def name(self) -> str:
        series = self.comparable().first() if self.series else None
        wording = _("%(what)s above %(price)s") if self.direction == "above" else _("%(what)s below %(price)s")
        what = str(series or f"{self.region} {self.product}".strip())
        return wording % {"what": what, "price": f"{self.amount:.10g} {self.unit}"}
