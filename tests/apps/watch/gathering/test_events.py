from datetime import UTC, datetime, timedelta

import pytest

from shisui.apps.catalog.models import Document
from shisui.apps.watch.gathering.events import attach, merge, split_off
from shisui.apps.watch.models import Act, Event, Hit
from shisui.engine.opinion.names.finding import names_in
from tests.support.documents import add_source
from tests.support.people import person

pytestmark = pytest.mark.django_db
FIRM = "潍坊示丰动物药业有限公司"
FIRST = f"{FIRM}生产的氟苯尼考粉含量不足。"
FOLLOW_UP = "因氟苯尼考造假，示丰公司被罚款。"
OTHER = "郑州例禾饲料有限公司的饲料检出喹乙醇。"


def hit(text, day=0, stance="incident", title="", cluster=None, **fields):
    at = datetime(2026, 3, 1, tzinfo=UTC) + timedelta(day)
    document = Document.objects.create(
        source=add_source(), title=title, text=text, cluster=cluster, agricultural=True, score=1, listed_at=at
    )
    names = names_in(title, text)._asdict()
    made = Hit.objects.create(
        document=document, at=at, stance=stance, region=names.pop("region"), names=names, **fields
    )
    attach(made)
    return made


def judge(made, stance):
    made.stance = stance
    made.save(update_fields=["stance"])
    attach(made)


def test_a_follow_up_joins_and_the_event_sums_up_its_hits():
    later = hit(FOLLOW_UP, 20, severity=3, kinds=["penalty"])
    first = hit(FIRST, severity=2, kinds=["substandard"])
    event = Event.objects.get()
    assert (event.hit_count, event.first_at, event.last_at) == (2, first.at, later.at)
    assert (event.title, event.severity, event.kinds) == (str(first), 3, ["substandard", "penalty"])


def test_copies_and_a_shared_approval_number_join():
    assert hit(FIRST, cluster=1).event == hit("转载", 400, cluster=1).event
    assert hit("兽药字（2015）000010001是假药。").event == hit("查获兽药字000010001号产品。", 100).event


def test_like_raids_with_other_figures_stay_apart():
    text = "寿光市警方捣毁一个制售假兽药窝点，抓获嫌疑人{}名。"
    assert (
        hit(text.format(5), title="寿光市捣毁假兽药窝点").event
        != hit(text.format(12), 3, title="寿光市捣毁假兽药窝点案告破").event
    )


def test_close_wording_joins_only_in_the_same_place():
    text = "{0}警方捣毁一个制售假兽药窝点，抓获嫌疑人5名，查获假兽药3000余箱，{1}。"
    first = hit(text.format("寿光市", "案件正在侦办"), title="寿光市捣毁制售假兽药窝点")
    assert (
        hit(text.format("寿光市", "涉案千万"), 1, title="查获3000箱！寿光市一制售假兽药窝点被端").event == first.event
    )
    assert hit(text.format("诸城市", "案件正在侦办"), title="诸城市捣毁制售假兽药窝点").event != first.event


def test_a_scandal_known_by_its_county_and_substance_is_one_event():
    first = hit("寿光市有人用瘦肉精喂羊。", title="寿光市曝出问题")
    assert hit("工作组要求严查克伦特罗。", 3, title="督查组抵达寿光市").event == first.event
    assert hit("工作组要求严查克伦特罗。", 3, title="督查组抵达诸城市").event != first.event


@pytest.mark.parametrize(
    ("one", "other", "days"),
    [
        (FIRST, FOLLOW_UP, 90),
        (FIRST, f"{FIRM}的兽药检出氯霉素。", 1),
        (FIRST, "郑州示丰动物药业有限公司的氟苯尼考粉是假药。", 1),
        ("示丰超市有限公司的鲫鱼检出孔雀石绿。", "孔雀石绿超标的鳊鱼在示丰超市有限公司下架。", 1),
        (f"{FIRM}、例禾饲料有限公司、例康药业有限公司、例泰兽药有限公司的氟苯尼考不合格。", FOLLOW_UP, 1),
    ],
    ids=["long after", "another substance", "a namesake", "a supermarket", "a long list"],
)
def test_unrelated_incidents_stay_apart(one, other, days):
    assert hit(one).event != hit(other, days).event


def test_a_denial_starts_no_event_but_joins_one_whichever_comes_first():
    early = hit(FOLLOW_UP, stance="denial")
    assert not Event.objects.exists()
    event = hit(FIRST).event
    late = hit(FOLLOW_UP, 2, stance="all_clear")
    assert set(event.hits.all()) == {early, late, Hit.objects.get(stance="incident")}


@pytest.mark.parametrize("stance", ["routine", "denial"])
def test_an_untouched_event_goes_with_its_last_incident(stance):
    first = hit(FIRST)
    hit(FOLLOW_UP, stance="denial")
    judge(first, stance)
    assert (first.event, Event.objects.count()) == (None, 0)


def test_an_event_that_a_person_worked_on_stays():
    first = hit(FIRST)
    Event.objects.update(state="verified")
    judge(first, "routine")
    assert Event.objects.get().hit_count == 0


def test_a_dismissed_event_takes_reposts_but_not_fresh_evidence():
    first = hit(FIRST, cluster=1)
    Event.objects.update(state="dismissed")
    assert hit(FIRST, 1, cluster=1).event == first.event
    assert Event.objects.get().state == "dismissed"
    assert hit(FOLLOW_UP, 5).event.state == "new"


def test_a_split_and_a_merge_outlast_judging_again():
    first, second, other = hit(FIRST), hit(FOLLOW_UP, 1), hit(OTHER)
    apart = split_off(second)
    merge(first.event, other.event)
    for each in (second, other):
        judge(each, "routine")
        judge(each, "incident")
    assert (second.event, other.event) == (apart, first.event)
    assert sorted(Event.objects.values_list("hit_count", flat=True)) == [1, 2]


def test_merging_keeps_the_rows_of_both_events():
    into, other = hit(FIRST).event, hit(OTHER).event
    for event in (into, other):
        Act.objects.create(event=event, actor=person("inspector", f"inspector{event.pk}"), kind="verified")
        event.accused.get_or_create(kind="firm", key="both")
    merge(into, other)
    assert (into.acts.count(), into.accused.filter(key="both").count(), Event.objects.get()) == (2, 1, into)


def test_attaching_a_hit_again_does_not_count_it_twice():
    attach(hit(FIRST))
    assert Event.objects.get().hit_count == 1
