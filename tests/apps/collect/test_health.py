from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone, translation

from shisui.apps.accounts.models import User
from shisui.apps.collect.health import health_of
from shisui.apps.collect.models import Run
from shisui.apps.collect.signals import run_finished
from shisui.apps.notify.models import Message
from tests.support.documents import add_source
from tests.support.texts import WHEAT
from tests.support.website import answer, article_page

pytestmark = pytest.mark.django_db


def add_run(source, days_ago=0, ending="finished", fault="", **outcomes):
    at = timezone.now() - timedelta(days=days_ago)
    return source.runs.create(started_at=at, finished_at=at, ending=ending, fault=fault, fetched=10, outcomes=outcomes)


def titles():
    return list(Message.objects.order_by("pk").values_list("title", flat=True))


@pytest.mark.parametrize(
    ("days_with_news", "state"),
    [([14, 13, 12], "quiet"), ([9, 8, 7], "working"), ([120, 90, 60], "working"), ([20], "working"), ([40], "quiet")],
)
@pytest.mark.parametrize("news", ["kept", "data"])
def test_silence_is_judged_by_what_is_usual_for_the_source(days_with_news, state, news):
    source = add_source()
    for days in days_with_news:
        add_run(source, days, **{news: 1})
    add_run(source, unchanged=10)
    assert health_of(source.pk).state == state


def test_a_site_whose_articles_are_all_captchas_is_blocked_and_an_interrupted_run_does_not_clear_it():
    source = add_source()
    add_run(source, blocked=9)
    add_run(source, ending="interrupted")
    assert health_of(source.pk).state == "blocked"


def test_the_health_page_shows_trouble_first_in_a_fixed_number_of_queries(client_as):
    administrator, counts = client_as("administrator"), []
    add_run(add_source(name="坏的"), ending="failed", fault="timed_out", timed_out=7)
    for _ in range(3):
        add_run(add_source(name="好的"), kept=4)
        with CaptureQueriesContext(connection) as queries:
            page = administrator.get("/sources/").text
        counts.append(len(queries))
    assert counts[1] == counts[2]
    assert page.index("坏的") < page.index("× 7") < page.index("好的") < page.index("收获率 40%")
    assert "好的" not in administrator.get("/sources/?state=failing").text


def test_administrators_hear_once_of_each_episode_and_of_its_end(crawl, website):
    for role in ("administrator", "editor"):
        User.objects.create(username=role, role=role)
    for works in (True, False, False, True, True, False):
        website.pages["/"] = article_page(WHEAT) if works else answer(status=500)
        crawl(website.url, name="示例")
    assert titles() == ["信息源“示例”采集失败", "信息源“示例”已恢复正常", "信息源“示例”采集失败"]


def test_a_watched_topics_crawl_has_health_and_alerts_though_it_has_no_address(client_as):
    client = client_as("administrator")
    crawled = add_source(kind="watch", url="", name="示例专题", visibility="internal", interval_hours=6)
    by_hand = add_source(kind="watch", url="", name="示例录入", visibility="internal", interval_hours=0)
    run_finished.send(Run, run=add_run(crawled, ending="failed", fault="blocked"))
    assert (health_of(crawled.pk).state, health_of(by_hand.pk).state) == ("blocked", "not_crawled")
    assert titles() == ["信息源“示例专题”被网站拦截"]
    assert "被网站拦截" in client.get(crawled.get_absolute_url()).text
    assert "<b>1</b> 出问题的信息源" in client.get("/desk/").text


def test_an_alert_is_in_chinese_whatever_the_process_speaks():
    User.objects.create(username="sample", role="administrator")
    source = add_source(name="示例")
    add_run(source, 40, kept=1)
    with translation.override("en"):
        run_finished.send(Run, run=add_run(source))
    assert titles() == ["信息源“示例”久未更新"]
    assert "40 天" in Message.objects.get().body
