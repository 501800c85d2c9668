import pytest

from shisui.apps.prices.models import Series
from shisui.apps.subscriptions.crossing import Crossings
from shisui.apps.subscriptions.managing import follow_price
from shisui.apps.subscriptions.models import Find
from shisui.apps.subscriptions.thresholds import Threshold
from tests.apps.prices.samples import quote, store
from tests.apps.subscriptions.samples import work
from tests.support.documents import add_source


def threshold(direction="above", amount=2.2, region="", series=None):
    return Threshold("番茄", region, series, direction, amount, "元/斤")


@pytest.mark.parametrize(
    ("direction", "amount", "prices"),
    [("above", 2.2, [2.2, 2.3, 2.4, 2.1, 2.5]), ("below", 1.8, [1.8, 1.7, 1.6, 1.9, 1.5])],
)
def test_a_crossing_is_told_and_not_again_until_it_has_crossed_back(member, direction, amount, prices):
    store(quote(2.0, ago=6))
    follow_price(member, threshold(direction, amount, series=Series.objects.get().pk))
    told = []
    for days, price in enumerate(prices):
        store(quote(price, ago=5 - days))
        told.append(len(work()))
    assert told == [0, 1, 0, 0, 1]


def test_only_comparable_public_recent_prices_of_the_place_count(member):
    follow_price(member, threshold(region="示例"))
    store(quote(4.4, unit="元/公斤"), quote(30, unit="元/箱"), quote(3, market="别处"), quote(3, ago=60, grade="旧"))
    for visibility in ("internal", "review"):
        store(quote(3), source=add_source(visibility=visibility))
    assert work() == []
    store(quote(4.6, unit="元/公斤", market="示例二"), quote(2.5, market="示例三"))
    [message] = work()
    assert [line.split()[1:3] for line in message.body.splitlines()] == [["2.30", "元/斤"], ["2.50", "元/斤"]]


def test_a_price_already_past_is_no_crossing(member):
    store(quote(2.5, ago=1))
    follow_price(member, threshold())
    store(quote(2.6))
    assert work() == []


def test_a_digest_leaves_out_a_price_that_was_corrected(member):
    follow_price(member, threshold(), "daily")
    store(quote(2.5))
    assert work() == []
    assert Find.objects.exists()
    store(quote(2.1))
    assert work(minutes=24 * 60) == []


def test_two_workers_record_a_crossing_once(member):
    follow_price(member, Threshold("白菜", "", None, "above", 1, "元/斤"))
    follow_price(member, threshold())
    store(quote(2.5))
    slower = Crossings().check()
    next(slower)  # it has read the subscriptions
    list(Crossings().check())
    list(slower)
    assert Find.objects.count() == 1


def test_a_threshold_set_during_a_round_is_checked_in_the_next(member):
    follow_price(member, Threshold("白菜", "", None, "above", 1, "元/斤"))
    follow_price(member, threshold(amount=9))
    crossings = Crossings()
    under_way = crossings.check()
    next(under_way)
    late = follow_price(member, threshold())
    store(quote(2.5))
    list(under_way)
    list(crossings.check())
    assert late.finds.count() == 1
