"""10,000 series of daily prices, with ten products in 250 markets and two grades."""

from datetime import timedelta

from django.db import connection
from django.utils import timezone

from shisui.apps.prices import latest
from shisui.apps.prices.identity import new_series
from shisui.apps.prices.models import Series
from shisui.apps.sources.registering import imported

SERIES = 10_000
POPULAR = ("番茄", "黄瓜", "大白菜", "马铃薯", "苹果", "鸡蛋", "猪肉", "玉米", "大葱", "草鱼")
# Day by day, as a real installation grows, so that the prices of one series lie far apart on the disk.
FILL = """
    INSERT INTO prices_price (series_id, date, low, high, average, value, state)
    SELECT id, %s, value - 0.3, value + 0.3, value, value, 0 FROM (
        SELECT id, round(2 + id %% 17 * 0.1 + abs((%s + id %% 40) %% 120 - 60) * 0.02 + abs(random()) %% 20 * 0.01
            + (abs(random()) %% 100 = 0), 2) AS value FROM prices_series WHERE source_id = %s)
"""


def add_prices(prices: int) -> None:
    source = imported("示例数据")
    kinds = [(product, market, grade) for product in POPULAR for market in range(250) for grade in ("普通", "精品")]
    kinds += [(f"示例品种{product}", (product + market) % 250, "") for product in range(500) for market in range(10)]
    Series.objects.bulk_create(
        new_series(source, (product, f"示例市场{market}", "", grade, "", "批发价", "元/斤"))
        for product, market, grade in kinds
    )
    with connection.cursor() as cursor:
        cursor.execute("PRAGMA cache_size=-400000")
        cursor.execute("BEGIN")
        for ago in reversed(range(max(2, prices // SERIES))):
            cursor.execute(FILL, [str(timezone.localdate() - timedelta(days=ago)), ago, source.pk])
        cursor.execute("COMMIT")
    latest.refresh(Series.objects.values_list("pk", flat=True))
    connection.close()
