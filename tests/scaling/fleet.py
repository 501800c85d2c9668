"""Sites for workers to collect, and ways to watch them at it."""

import time
from itertools import pairwise

import psycopg

from tests.support.texts import WHEAT
from tests.support.website import article_page


def wait_for(condition, seconds=180):
    deadline = time.monotonic() + seconds
    while not (found := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.1)
    return found


def column(url, sql, *parameters):
    with psycopg.connect(url) as connection:
        return [value for (value,) in connection.execute(sql, parameters or None)]


def publish_articles(site, count):
    """Returns their addresses."""
    site.publish({f"/{n}.html": article_page((f"{WHEAT[0]}（{n}）", WHEAT[1])) for n in range(count)})
    return [f"{site.url}{n}.html" for n in range(count)]


def add_due_sources(urls, delay_seconds):
    from django.db import transaction
    from django.utils import timezone

    from shisui.apps.sources.registering import website

    with transaction.atomic():
        for url in urls:
            website(url, delay_seconds=delay_seconds, due_at=timezone.now())


def is_all_collected(url):
    return not column(url, "SELECT id FROM sources_source WHERE due_at <= now()")


def assert_each_stored_once(url, addresses):
    assert sorted(column(url, "SELECT url FROM catalog_document WHERE status = 'kept'")) == sorted(addresses)
    assert sorted(column(url, "SELECT url FROM sources_page WHERE url LIKE '%.html'")) == sorted(addresses)


def shortest_gap(site):
    return min(later.at - earlier.at for earlier, later in pairwise(site.requests))
