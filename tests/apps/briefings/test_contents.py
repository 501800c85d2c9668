from datetime import date

import pytest

from shisui.apps.briefings.composing import compose
from shisui.apps.briefings.making import make
from shisui.apps.catalog.models import Document
from shisui.apps.catalog.reviewing import take_down
from shisui.apps.collect.models import Run
from shisui.apps.prices.models import Price, State
from shisui.apps.sources.models import Source
from tests.apps.briefings.samples import WEEK, article, priced
from tests.apps.prices.samples import store
from tests.support.documents import add_source
from tests.support.texts import PIGS, TOMATO, WHEAT

pytestmark = pytest.mark.django_db


def blocks(briefing, kind):
    return [block for block in compose(briefing).blocks if block.kind == kind]


def rows(briefing, table=0):
    return [[cell.words for cell in row] for row in blocks(briefing, "table")[table].rows]


def test_each_empty_section_says_so():
    kinds = [block.kind for block in compose(make(WEEK)).blocks]
    assert kinds == ["heading", "paragraph"] * 5


def test_a_change_compares_the_same_places_in_one_unit():
    store(priced(2, -7), priced(2.1, 0), priced(2.3, 6), priced(3, 7), priced(3, -8))
    store(*(priced(6, day, market="示例乙市场", unit="元/公斤") for day in (-1, 1)))
    store(priced(4, 2, market="示例新市场"))
    store(priced(40, -1, unit="元/箱"), priced(30, 1, unit="元/箱"))
    store(priced(3, -1, price_type="零售价"), priced(3, 1, price_type="零售价"))
    briefing = make(WEEK)
    assert rows(briefing) == [
        ["番茄 (元/公斤)", "2", "5.00", "5.20", "+4.0%"],
        ["番茄 (元/箱)", "1", "40.00", "30.00", "-25.0%"],
        ["番茄 零售价 (元/公斤)", "1", "6.00", "6.00", "持平"],
    ]
    assert [row[-1] for row in rows(briefing, 1)] == ["+10.0%", "-25.0%"]
    line = blocks(briefing, "chart")[0].lines[0]
    assert line.values == {date(2026, 2, 23): 4, date(2026, 3, 2): 4.2, date(2026, 3, 8): 4.6}
    assert line.name.link == Price.objects.earliest("pk").series.get_absolute_url()


def test_articles_of_the_period_appear_once_with_the_most_reposted_first():
    long = (WHEAT[0], WHEAT[1] + TOMATO[1])  # enough to tell a repost by
    wheat, _, pigs = article(long), article(long), article(PIGS)
    policy = article(TOMATO, "政策管理")
    article(("示例小麦上周消息", "小麦返青，各地开始春季麦田管理。"), published=date(2026, 3, 1))
    entries = blocks(make(WEEK), "entry")
    assert [each.title.link for each in entries] == [each.get_absolute_url() for each in (policy, wheat, pigs)]
    assert (entries[1].facts[0].link, entries[1].facts[-1].words) == (wheat.url, "2 个来源刊载")


def test_what_is_taken_down_later_does_not_reappear():
    source = add_source(name="示例后来隐藏的来源")
    wheat, _ = article(WHEAT), article(PIGS, source=source)
    store(priced(2, -1, product="黄瓜"), priced(2, 1, product="黄瓜"), source=source)
    store(priced(2, -1), priced(2, 1), priced(3, 2))
    briefing = make(WEEK)
    assert (len(blocks(briefing, "entry")), len(rows(briefing))) == (2, 2)
    take_down(Document.objects.filter(pk=wheat.pk))
    Source.objects.filter(pk=source.pk).update(visibility="internal")
    Price.objects.filter(value=3).update(state=State.REJECTED)
    assert blocks(briefing, "entry") == []
    assert rows(briefing) == [["番茄 (元/公斤)", "1", "4.00", "4.00", "持平"]]
    assert source.name not in repr(compose(briefing))


def test_statistics_count_stored_rows_and_give_away_no_key():
    source = add_source(url="http://127.0.0.1:9/list?key=secret")
    article(WHEAT, source=source)
    store(priced(2, 1), priced(2, 2), priced(2, 9), source=source)
    Run.objects.create(source=source, started_at=WEEK.start, fetched=7)
    Run.objects.create(source=source, started_at=WEEK.end, fetched=100)
    briefing = make(WEEK)
    assert rows(briefing) == [["127.0.0.1:9", "1", "2", "7"], ["合计", "1", "2", "7"]]
    assert rows(briefing, 1) == [["粮食", "1"]]
    assert "secret" not in repr(blocks(briefing, "table"))
