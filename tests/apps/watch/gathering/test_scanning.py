from datetime import timedelta

import pytest
from django.utils import timezone

from shisui.apps.catalog.models import Document
from shisui.apps.sources.models import Source
from shisui.apps.watch.gathering import scanning
from shisui.apps.watch.gathering.backlog import start_again
from shisui.apps.watch.gathering.crawling import topic_changed
from shisui.apps.watch.gathering.entering import enter
from shisui.apps.watch.gathering.scanning import correct, scan_batch, scan_pending
from shisui.apps.watch.gathering.shipped import shipped_topic
from shisui.apps.watch.models import Event, Hit, ScanLease, Topic
from shisui.engine.errors import InputError
from tests.support.documents import add_document
from tests.support.people import person
from tests.support.texts import WHEAT
from tests.support.watch import report

pytestmark = pytest.mark.django_db
FAKE = ("示例县查获一批假兽药", "执法人员在示例动物药业有限公司查获假兽药300箱，已立案调查。")
SEEDS = ("示例县查获一批假种子", "执法人员查获假冒玉米种子两吨，当事人被罚款5万元。")


def add_topic(**fields):
    topic = Topic.objects.create(**{"name": "种子", "keywords": "种子，種苗"} | fields)
    topic_changed(topic)
    return topic


def test_the_shipped_topic_is_there_at_once_and_has_nothing_to_fetch():
    topic_changed(shipped_topic())
    assert (Topic.objects.get().is_shipped, Source.objects.count()) == (True, 0)


def test_an_incident_becomes_a_hit_and_other_news_does_not():
    hit = report(*FAKE)
    assert (hit.stance, hit.kinds[0], list(hit.topics.all())) == ("incident", "fake", [shipped_topic()])
    assert (hit.names["firms"], hit.event.hit_count) == (["示例动物药业有限公司"], 1)
    assert report(*WHEAT) is None


def test_a_page_that_the_filter_dropped_is_scanned():
    add_topic(name="停电", keywords="停电")
    hit = report("城区明日停电", "因线路检修，城区部分写字楼明日停电。")
    assert hit.document.status == "off_topic"


def test_scanning_again_changes_nothing():
    report(*FAKE)
    before = list(Hit.objects.values()), list(Event.objects.values())
    start_again()
    assert (scan_pending(), scan_pending()) == (1, 0)
    assert (list(Hit.objects.values()), list(Event.objects.values())) == before


def test_a_new_topic_is_run_over_stored_documents_a_batch_at_a_time(monkeypatch):
    monkeypatch.setattr(scanning, "BATCH", 1)
    assert (report(*SEEDS), report("种苗供应充足", "今春蔬菜种苗供应充足。")) == (None, None)
    topic = add_topic()
    assert (scan_batch(), topic.hits.count()) == (1, 1)
    assert scan_pending() == 1
    assert sorted(topic.hits.values_list("stance", flat=True)) == ["incident", "routine"]


def test_a_new_exclusion_removes_a_hit_and_a_new_name_rescans_nothing():
    topic = add_topic()
    assert report("头号种子选手晋级", "网球公开赛头号种子选手顺利晋级。")
    Topic.objects.filter(pk=topic.pk).update(exclusions="种子选手")
    topic_changed(topic)
    assert (scan_pending(), Hit.objects.count()) == (1, 0)
    Topic.objects.filter(pk=topic.pk).update(name="种业")
    topic_changed(topic)
    assert scan_pending() == 0


def test_a_paused_topic_keeps_its_hits_and_catches_up_when_resumed():
    topic = add_topic()
    report("种子市场平稳", "今春种子供应充足。")
    for paused, hits in ((True, 1), (False, 2)):
        Topic.objects.filter(pk=topic.pk).update(paused=paused)
        topic_changed(topic)
        start_again()
        report(*SEEDS) if paused else scan_pending()
        assert topic.hits.count() == hits


def test_a_correction_outlasts_a_changed_page():
    hit = report(*FAKE)
    correct(person("inspector"), hit, "routine")
    again = report(FAKE[0], FAKE[1] + "另查获劣质饲料两吨。", hit.document.source, url=hit.document.url)
    assert (again.pk, again.stance, again.severity) == (hit.pk, "routine", None)


def test_one_process_scans_at_a_time_and_a_dead_ones_lease_runs_out():
    shipped_topic()
    add_document(FAKE)
    ScanLease.objects.create(pk=1, until=timezone.now() + timedelta(seconds=30))
    assert scan_batch() is None
    ScanLease.objects.update(until=timezone.now())
    assert scan_batch() == 1


def test_an_entered_item_is_internal_masked_and_made_once(client):
    inspector, text = person("inspector"), FAKE[1] + "举报电话13812345678。"
    hit = enter(inspector, FAKE[0], text, "example.test/1")
    assert enter(inspector, FAKE[0], text, "example.test/1") == hit
    assert (hit.stance, hit.entered_by, hit.site) == ("incident", inspector, "example.test")
    assert "138******78" in Document.objects.get().text
    assert client.get(hit.document.get_absolute_url()).status_code == 404


def test_an_entered_stance_wins_over_every_scan():
    inspector = person("inspector")
    hits = [
        enter(inspector, "来电", "示例村有人反映情况。", stance="incident"),
        enter(inspector, *FAKE, stance="routine"),
    ]
    scan_pending()
    assert [Hit.objects.get(pk=hit.pk).stance for hit in hits] == ["incident", "routine"]
    assert Event.objects.count() == 1
    with pytest.raises(InputError):
        enter(inspector, " ", "")
