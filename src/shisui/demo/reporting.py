"""Three days of a reporter's prices: one has leapt, and one has a slipped decimal point that awaits an editor."""

from datetime import timedelta

from django.utils import timezone

from shisui.apps.prices.reporting import save_report
from shisui.engine.extract.prices.quote import Quote

_MARKET = "示例县河湾镇集市"
# In 元/斤: on each of the three days before today.
_PRICES = {"芹菜": (2.0, 2.0, 2.5), "韭菜": (3.6, 3.5, 3.4), "生姜": (6.2, 6.0, 6.0), "胡萝卜": (1.4, 1.5, 15.0)}


def add_reports() -> None:
    for index, days_ago in enumerate((3, 2, 1)):
        day = timezone.localdate() - timedelta(days=days_ago)
        quotes = [
            Quote(product, day, average=prices[index], unit="元/斤", market=_MARKET, price_type="零售价")
            for product, prices in _PRICES.items()
        ]
        save_report(day, quotes, left_out=[])
