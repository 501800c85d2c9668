import threading
from itertools import pairwise

import pytest
from django.utils import timezone

from shisui.apps.catalog import reviewing
from shisui.apps.catalog.models import Document, Status
from shisui.apps.catalog.visibility import kept_documents
from shisui.apps.collect.collecting import collect, collect_due
from shisui.apps.collect.leases import HostLeases
from shisui.apps.collect.models import Ending, Fate, Host, Link
from shisui.apps.search.searching import Search
from shisui.apps.sources.models import Page
from shisui.apps.sources.registering import website as register
from tests.support.commands import free_port
from tests.support.texts import FOOTBALL, PIGS, TOMATO, WHEAT
from tests.support.website import answer, article_page, list_page, redirect

pytestmark = pytest.mark.django_db(transaction=True)


def crawl(*sites, max_pages=None, **options):
    return collect([register(site.url, **{"delay_seconds": 0, **options}) for site in sites], max_pages)


def fate(url):
    return Link.objects.get(url=url).fate


def titles():
    return {document.title for document in kept_documents()}


def test_articles_are_stored_classified_and_searchable_and_the_rest_has_a_reason(website):
    wheat = article_page(WHEAT).encode("gbk")
    website.publish({"/wheat": wheat, "/ball": article_page(FOOTBALL), "/gone": None, "/a.zip": None, "/secret": "x"})
    website.pages["/robots.txt"] = "User-agent: *\nDisallow: /secret"
    [run] = crawl(website)

    [hit] = Search("赤霉病").results(10).hits
    assert (hit.document.title, hit.document.text) == WHEAT
    assert (hit.document.commodity, hit.document.published) == ("粮食", "2026-03-05")
    assert hit.document.page.content == wheat
    assert run.outcomes == dict.fromkeys(["kept", "off_topic", "navigation", "not_found", "not_a_page", "robots"], 1)
    assert (run.ending, run.fetched) == (Ending.FINISHED, 4)
    assert sorted(website.paths) == ["/", "/ball", "/gone", "/wheat"]


def test_links_and_redirects_stay_on_the_site_and_off_forbidden_paths(website, start_website):
    other = start_website()
    website.publish(
        {other.url: None, "/out": redirect(other.url + "x"), "/in": redirect("/secret"), "/me": redirect("/me")}
    )
    website.pages["/robots.txt"] = "User-agent: *\nDisallow: /secret"
    crawl(website)
    assert other.requests == []
    assert fate(other.url) == fate(other.url + "x") == Fate.OFF_SITE
    assert fate(website.url + "secret") == Fate.ROBOTS
    assert website.paths.count("/me") == 1


def test_a_gbk_query_is_requested_unchanged(website):
    website.publish({"/s?q=%D3%F1%C3%D7": article_page(WHEAT)})
    crawl(website)
    assert titles() == {WHEAT[0]}


def test_a_growing_path_ends(website):
    website.otherwise = list_page("a/")
    [run] = crawl(website)
    assert (run.ending, run.outcomes["trap"]) == (Ending.FINISHED, 1)


def test_personal_numbers_never_reach_the_document_or_the_index(website):
    website.publish({"/a": article_page((WHEAT[0], WHEAT[1] + "农户甲，11999919800101123X，13900001234。"))})
    crawl(website)
    assert "119*************3X，139******34" in kept_documents().get().text
    assert Search("13900001234").results(10).total == 0


def test_the_page_limit_is_shared_and_the_next_run_carries_on(start_website):
    sites = [start_website(), start_website()]
    for site in sites:
        site.publish({f"/{n}": article_page((f"{WHEAT[0]}{n}", WHEAT[1])) for n in range(10)})
    assert {run.ending for run in crawl(*sites, max_pages=9)} == {Ending.PAGE_LIMIT}
    assert sum(len(site.paths) for site in sites) == 9
    crawl(*sites)
    assert kept_documents().count() == 20
    assert all(site.paths.count(f"/{n}") == 1 for site in sites for n in range(10))


def test_collecting_again_adds_only_what_is_new(website):
    website.publish({"/wheat": article_page(WHEAT)})
    crawl(website)
    crawl(website)
    assert (Page.objects.count(), Document.objects.count()) == (2, 2)
    website.publish({"/wheat": article_page(WHEAT), "/pigs": article_page(PIGS)})
    [run] = crawl(website)
    assert (run.kept, titles()) == (1, {WHEAT[0], PIGS[0]})


def test_a_dropped_page_keeps_its_score_and_stays_restored(website):
    website.pages["/"] = article_page(FOOTBALL)
    crawl(website)
    dropped = Document.objects.get()
    assert (dropped.status, dropped.score < 0.5) == (Status.OFF_TOPIC, True)
    reviewing.keep(Document.objects.all())
    website.pages["/"] = article_page(FOOTBALL, day="2026-03-06")
    crawl(website)
    assert Search("足球").results(10).total == 1


def test_keep_all_keeps_any_article_but_no_list(website):
    website.publish({"/ball": article_page(FOOTBALL)})
    crawl(website, keep_all=True)
    assert titles() == {FOOTBALL[0]}


def test_a_second_source_on_a_site_does_not_double_its_articles(website):
    website.publish({"/tomato": article_page(TOMATO)})
    website.pages["/list"] = list_page("/tomato")
    crawl(website)
    [run] = collect([register(website.url + "list", delay_seconds=0)])
    assert (kept_documents().count(), run.outcomes["elsewhere"]) == (1, 1)


def test_the_delay_holds_between_runs(website):
    website.publish({"/wheat": article_page(WHEAT)})
    crawl(website, delay_seconds=0.3)
    crawl(website, delay_seconds=0.3)
    assert min(later.at - earlier.at for earlier, later in pairwise(website.requests)) >= 0.3


def test_a_failing_site_says_why_and_is_tried_again(website):
    website.pages["/robots.txt"] = answer(status=503)
    [run] = crawl(website)
    assert (run.ending, run.fault, website.paths) == (Ending.FAILED, Fate.ROBOTS_UNAVAILABLE, [])
    website.pages = {"/": article_page(WHEAT)}
    assert crawl(website)[0].kept == 1


def test_a_site_that_is_down_fails_alone(website):
    website.pages["/"] = article_page(WHEAT)
    down, up = collect([register(f"127.0.0.1:{free_port()}", delay_seconds=0), register(website.url, delay_seconds=0)])
    assert (down.fault, up.kept) == (Fate.UNREACHABLE, 1)


def test_the_worker_collects_what_is_due_and_schedules_the_next_run(website):
    website.pages["/"] = article_page(WHEAT)
    source = register(website.url, delay_seconds=0, due_at=timezone.now())
    collect_due(threading.Event())
    source.refresh_from_db()
    assert (titles(), source.is_due, source.name) == ({WHEAT[0]}, False, "示例网")


def test_one_crawl_at_a_time_holds_a_host():
    first, second = HostLeases(), HostLeases()
    assert (first.take("farm.example"), second.take("farm.example")) == (True, False)
    first.release_all_but(set())
    assert second.take("farm.example")


def test_a_lease_outlasts_the_delay_that_the_source_or_the_host_asks_for():
    leases = HostLeases(lambda host: 600 if host == "slow.example" else 0)
    assert all(leases.take(host, 60) for host in ("farm.example", "slow.example"))
    leases.release_all_but(set())
    left = {host.name: (host.leased_until - timezone.now()).total_seconds() for host in Host.objects.all()}
    assert left == pytest.approx({"farm.example": 60, "slow.example": 600}, abs=20)


def test_a_page_stored_before_its_link_was_settled_is_not_stored_again(website):
    website.pages["/"] = article_page(WHEAT)
    crawl(website)
    Link.objects.update(signature="", fetched_at=None, fate=Fate.QUEUED, priority=1)
    crawl(website)
    assert (len(website.paths), Page.objects.count()) == (2, 1)
