import json
import threading
import time
from urllib.error import HTTPError
from urllib.request import urlopen

from tests.apps.notify.services import Robot
from tests.scaling import fleet
from tests.scaling.fleet import column, wait_for
from tests.support.commands import Shisui
from tests.support.installations import inside
from tests.support.relay import Relay


def get(url):
    try:
        with urlopen(url, timeout=60) as response:
            return response.status, response.read().decode()
    except HTTPError as error:
        return error.code, error.read().decode()


def test_the_site_and_a_crawl_outlast_the_database(tmp_path, postgresql_url, website):
    addresses = fleet.publish_articles(website, 20)
    with Relay(postgresql_url) as relay:
        shisui = Shisui(tmp_path, SHISUI_DATABASE_URL=relay.url)
        inside(shisui, fleet.add_due_sources, [website.url], 0.3)
        with shisui.serving("serve", "--processes", 1) as server:
            threading.Thread(target=server.stdout.read, daemon=True).start()  # or its log would fill the pipe
            assert get(server.url)[0] == 200
            wait_for(lambda: len(website.paths) > 4)
            worker = column(postgresql_url, "SELECT pid FROM site_heartbeat")

            relay.cut()
            status, page = get(server.url)
            assert (status, "<html" in page) == (503, True)
            assert [get(f"{server.url}{path}")[0] for path in ("/healthz", "/market/", "/prices/")] == [503] * 3
            status, answer = get(f"{server.url}/api/documents")
            assert (status, "unavailable" in json.loads(answer)["detail"]) == (503, True)
            relay.mend()
            relay.freeze()
            assert get(f"{server.url}/healthz")[0] == 503
            assert len(website.paths) < len(addresses)
            relay.mend()

            wait_for(lambda: get(server.url)[0] == 200)
            wait_for(lambda: fleet.is_all_collected(postgresql_url))
            wait_for(lambda: json.loads(get(f"{server.url}/api/documents")[1])["count"])
            assert column(postgresql_url, "SELECT pid FROM site_heartbeat") == worker
    fleet.assert_each_stored_once(postgresql_url, addresses)
    assert fleet.shortest_gap(website) >= 0.3


def raise_alarm(url, title):
    """Returns how many seconds it took, with the waking of the worker."""
    from shisui.apps.accounts.access import SIGNED_IN
    from shisui.apps.accounts.models import User
    from shisui.apps.notify import outbox
    from shisui.apps.notify.channels import add_channel

    outbox.register_topic("sample", "示例", SIGNED_IN)
    person, is_new = User.objects.get_or_create(username="sample", role="administrator")
    if is_new:
        add_channel(person, "wecom", url, name="示例群", topics=["sample"], secret="", may_be_private=True)
    began = time.monotonic()
    outbox.send([person], key=title, topic="sample", title=title, priority=outbox.Priority.ALARM)
    return time.monotonic() - began


def test_alarms_and_crawls_outlast_redis(tmp_path, postgresql_url, redis_url, start_website, start_worker):
    robot, site = Robot(start_website(), "wecom"), start_website()
    addresses = fleet.publish_articles(site, 3)
    with Relay(redis_url) as relay:
        shisui = Shisui(tmp_path / "data", SHISUI_DATABASE_URL=postgresql_url, SHISUI_REDIS_URL=relay.url)
        worker = start_worker(shisui)
        wait_for(lambda: "is running" in (tmp_path / "workers.log").read_text())
        # With the schedule put off, only waking can deliver.
        postponing = "UPDATE site_scheduledjob SET done_up_to = now() + interval '1 h' WHERE holder IS NULL "
        wait_for(lambda: column(postgresql_url, f"{postponing} AND name LIKE '%deliver_on_schedule' RETURNING name"))
        inside(shisui, fleet.add_due_sources, [site.url], 1)
        for change in (relay.cut, relay.freeze, relay.mend):
            relay.mend()
            change()
            assert inside(shisui, raise_alarm, robot.url, change.__name__) < 20
            wait_for(lambda change=change: any(change.__name__ in text for text in robot.texts))
        wait_for(lambda: fleet.is_all_collected(postgresql_url))
        assert worker.poll() is None
    assert len(robot.texts) == 3
    fleet.assert_each_stored_once(postgresql_url, addresses)
    assert "Traceback" not in (tmp_path / "workers.log").read_text()
