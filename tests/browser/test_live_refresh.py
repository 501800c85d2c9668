from concurrent.futures import ThreadPoolExecutor

from django.conf import settings
from django.db import connections
from playwright.sync_api import expect

from shisui.apps.sensors.monitoring.periods import MINUTE, now
from tests.apps.sensors.monitoring.samples import feed
from tests.support.sensors import channel

HIDE = """hidden => {
    Object.defineProperty(document, "hidden", {value: hidden, configurable: true});
    document.dispatchEvent(new Event("visibilitychange"));
}"""


def test_a_live_value_refreshes_while_in_view_and_says_when_it_cannot(live_server, client_as, request):
    shown = feed(channel(), [21.5], now() - MINUTE)
    session = client_as("enterprise").cookies[settings.SESSION_COOKIE_NAME]
    page = request.getfixturevalue("new_phone")()  # last, as the ORM refuses to run beside Playwright's event loop
    page.context.add_cookies([{"name": session.key, "value": session.value, "url": live_server.url}])
    page.clock.install()
    page.goto(f"{live_server.url}/sensors/")
    expect(page.get_by_text("21.5")).to_be_visible()

    with ThreadPoolExecutor(1) as elsewhere:
        elsewhere.submit(feed, shown, [22.7], now()).result()
        elsewhere.submit(connections.close_all)
    page.clock.fast_forward(10_000)
    expect(page.get_by_text("22.7")).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth") == 360

    asked = []
    page.on("request", lambda sent: asked.append(sent.url))
    page.evaluate(HIDE, True)
    page.clock.fast_forward(60_000)
    page.context.set_offline(True)
    page.evaluate(HIDE, False)
    expect(page.get_by_text("刷新失败")).to_be_visible()
    assert len(asked) == 1

    page.context.set_offline(False)
    page.clock.fast_forward(10_000)
    expect(page.get_by_text("刷新失败")).to_be_hidden()

    page.context.clear_cookies()
    page.clock.fast_forward(10_000)
    expect(page.get_by_text("刷新失败")).to_be_visible()
    expect(page.get_by_text("22.7")).to_be_visible()
