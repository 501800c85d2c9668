import subprocess
import sys

import pytest
from django.db import OperationalError, connection
from prometheus_client.parser import text_string_to_metric_families

from shisui.apps.collect.models import Ending, Run
from shisui.apps.search.models import PendingDocument
from shisui.site import heartbeats
from tests.support.documents import add_source

TOKEN = "a sample token for metrics"


@pytest.fixture
def scrape(db, client, settings):
    settings.METRICS_TOKEN = TOKEN

    def samples():
        text = client.get("/metrics", headers={"Authorization": f"Bearer {TOKEN}"}).text
        assert "hush" not in text.lower()
        families = text_string_to_metric_families(text)
        return {(each.name, *each.labels.values()): each.value for family in families for each in family.samples}

    return samples


def test_metrics_need_a_token_to_be_set_and_given(client_as, settings):
    client = client_as("administrator")
    assert client.get("/metrics", headers={"Authorization": "Bearer "}).status_code == 404
    settings.METRICS_TOKEN = TOKEN
    assert {client.get("/metrics", headers={"Authorization": each}).status_code for each in ("", "Bearer é")} == {401}


def test_requests_are_counted_by_route_and_nothing_typed_becomes_a_label(scrape, client):
    key = ("shisui_requests_total", "GET", "setup", "404")
    before = scrape().get(key, 0)
    client.get("/setup/hush/?q=hush")
    client.generic("HUSH", "/hush")
    after = scrape()
    assert after[key] == before + 1
    assert after["shisui_request_seconds_count", "unmatched"] >= 1


def test_gauges_tell_what_waits_and_what_fails(scrape):
    for name, endings in (("hush", [Ending.FAILED, Ending.INTERRUPTED]), ("mended", [Ending.FAILED, Ending.FINISHED])):
        source = add_source(name=name)
        for ending in endings:
            Run.objects.create(source=source, ending=ending, detail="hush")
    PendingDocument.note([1, 2, 3])
    with heartbeats.beating():
        samples = scrape()
    assert samples["shisui_failing_sources", "sites"] == 1
    assert samples["shisui_index_lag_documents",] == 3
    assert samples["shisui_live_workers",] == samples["shisui_database_up",] == samples["shisui_task_queue_up",] == 1
    assert samples["shisui_open_alarms",] == samples["shisui_queue_depth", "deliveries"] == 0


def test_a_lost_database_is_reported(scrape):
    def refuse(*_):
        raise OperationalError("hush")

    scrape()
    with connection.execute_wrapper(refuse):
        assert scrape()["shisui_database_up",] == 0


def test_one_process_answers_for_all(scrape, tmp_path, monkeypatch):
    monkeypatch.setenv("PROMETHEUS_MULTIPROC_DIR", str(tmp_path))
    code = "from shisui.site.edge.metrics import count_request; count_request('GET', 'home', 200, 0.15)"
    for _ in range(2):
        subprocess.run([sys.executable, "-c", code], check=True)
    samples = scrape()
    assert samples["shisui_requests_total", "GET", "home", "200"] == 2
    assert samples["shisui_request_seconds_sum", "home"] == 0.3
