from importlib.metadata import version

from ninja import NinjaAPI
from ninja.renderers import JSONRenderer

from shisui.apps.accounts.access import NOBODY
from shisui.apps.accounts.api_access import ApiAccess
from shisui.apps.catalog.api import router as catalog
from shisui.apps.federation.api import router as federation
from shisui.apps.feed.api import router as feed
from shisui.apps.market.api import router as market
from shisui.apps.prices.api import router as prices
from shisui.apps.search.api import router as search
from shisui.apps.sensors.alarms.api import router as alarms
from shisui.apps.sensors.live.api import router as pushing
from shisui.apps.sensors.monitoring.api import router as sensors
from shisui.apps.subscriptions.api import router as subscriptions
from shisui.apps.supervision.api import router as supervision
from shisui.apps.watch.acting.api import router as watch


class ReadableRenderer(JSONRenderer):
    json_dumps_params = {"ensure_ascii": False}


# An operation that declares no audience gets this one. The interactive docs page is off because it loads from a CDN.
api = NinjaAPI(
    title="Shisui",
    version=version("shisui"),
    urls_namespace="api",
    auth=ApiAccess(NOBODY),
    docs_url=None,
    renderer=ReadableRenderer(),
)
for router in (
    catalog,
    prices,
    market,
    search,
    federation,
    feed,
    supervision,
    watch,
    sensors,
    pushing,
    alarms,
    subscriptions,
):
    api.add_router("", router)
