import datetime

import pytest
from django.urls import reverse
from django.utils import timezone

from shisui.apps.watch.models import Event, Hit, Topic
from shisui.apps.watch.topics import figures
from shisui.apps.watch.topics.spikes import spikes_in
from tests.support.documents import add_source
from tests.support.events import BAD_FEED, FAKE_DRUG, MAKER
from tests.support.watch import report

DAY = datetime.date(2026, 3, 5)
SEEDS = {"name": "示例种子", "keywords": "假种子 劣种子"}


@pytest.fixture
def inspector(client_as):
    return client_as("inspector")


def test_volume_counts_by_the_local_day(db):
    report(*FAKE_DRUG, at=figures.midnight(DAY))
    report(*BAD_FEED, at=figures.midnight(DAY) - datetime.timedelta(seconds=1), stance="routine")
    days = figures.volume(DAY - datetime.timedelta(1), DAY + datetime.timedelta(1))
    assert [(day.hits, day.incidents) for day in days] == [(1, 0), (1, 1), (0, 0)]


@pytest.mark.parametrize(
    ("counts", "spikes"),
    [
        ([2] * 28 + [12], 1),
        ([2] * 28 + [5], 0),
        ([1100] * 28 + [1250], 0),
        ([0] * 28 + [50], 0),
        ([40, 0] * 14 + [45], 0),
        ([1] + [0] * 27 + [4], 0),
    ],
)
def test_a_spike_stands_out_from_a_real_baseline(counts, spikes):
    days = [figures.Day(DAY + datetime.timedelta(number), count, 0) for number, count in enumerate(counts)]
    assert len(spikes_in(days, days[-1].date)) == spikes


def test_the_overview_counts_one_topic_or_all(inspector):
    report(*FAKE_DRUG, at=timezone.now())
    page = inspector.get("/watch/?days=7")
    assert (page.context["hits"], page.context["incidents"], len(page.context["days"])) == (1, 1, 7)
    assert [share.name for share in page.context["regions"]] == ["山东省"]
    assert FAKE_DRUG[0] in page.text
    other = inspector.get(f"/watch/?topic={Topic.objects.create(**SEEDS).pk}&days=x").context
    assert (other["hits"], other["waiting_count"]) == (0, 0)


def test_hits_are_filtered(inspector):
    drug, feed = report(*FAKE_DRUG), report(*BAD_FEED, published=DAY, stance="denial")
    for query, found in {
        "": [drug, feed],
        "q=猪饲料": [feed],
        "stance=incident": [drug],
        "region=山东": [drug],
        "start=2026-03-05&end=2026-03-05": [feed],
        "end=9999-12-31": [],
    }.items():
        assert list(inspector.get(f"/watch/hits/?{query}").context["hits"]) == found, query


def test_an_inspector_reads_an_internal_page_and_corrects_its_stance(inspector):
    hit = report(*FAKE_DRUG, source=add_source(visibility="internal"), failures=[{"item": "示例含量"}])
    path = reverse("watch-hit", args=[hit.pk])
    assert inspector.get(hit.document.get_absolute_url()).status_code == 404
    assert all(words in inspector.get(path).text for words in (MAKER, "假冒", "示例含量", "停止给生猪和家禽使用"))
    inspector.post(path, {"stance": "routine"})
    assert (Hit.objects.get().stance, Event.objects.count()) == ("routine", 0)


def test_an_item_entered_by_hand_becomes_an_event(inspector):
    entry = {"title": FAKE_DRUG[0], "text": FAKE_DRUG[1]}
    assert inspector.post("/watch/hits/new/", entry | {"url": "ftp://127.0.0.1/"}).context["form"].errors["url"]
    assert "所属事件" in inspector.post("/watch/hits/new/", entry, follow=True).text


def test_a_topic_is_added_edited_and_paused(inspector):
    path = inspector.post("/watch/topics/new/", SEEDS).url
    inspector.post(f"{path}edit/", SEEDS | {"exclusions": "种子选手"})
    page = inspector.post(path, {"action": "pause"}, follow=True).text
    assert "种子选手" in page
    assert Topic.objects.get(name=SEEDS["name"]).paused
    assert SEEDS["name"] in inspector.get("/watch/topics/").text


def test_only_an_administrator_names_a_private_address_and_only_of_a_source(client_as, inspector, website):
    topic, administrator = SEEDS | {"start_pages": website.url}, client_as("administrator")
    assert "添加为信息源" in administrator.post("/watch/topics/new/", topic).text
    add_source(url=website.url)
    assert inspector.post("/watch/topics/new/", topic).context["form"].errors["start_pages"]
    path = administrator.post("/watch/topics/new/", topic).url
    assert inspector.post(f"{path}edit/", topic | {"keywords": "假种子"}).status_code == 302
    assert website.url in inspector.get(path).text
