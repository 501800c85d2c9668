from django.urls import include, path
from django.views.i18n import set_language

from shisui.apps.accounts.access import EVERYONE, allow
from shisui.site import views
from shisui.site.api import api
from shisui.site.edge import bodies, metrics

handler400 = bodies.bad_request

handler500 = "shisui.site.outages.server_error"
urlpatterns = [
    path("", allow(EVERYONE, views.home), name="home"),
    path("healthz", allow(EVERYONE, views.health), name="health"),
    path("metrics", allow(EVERYONE, metrics.page), name="metrics"),
    path("language/", allow(EVERYONE, set_language), name="language"),
    path("api/", api.urls),
    path("", include("shisui.apps.accounts.urls")),
    path("", include("shisui.apps.branding.urls")),
    path("", include("shisui.apps.notify.urls")),
    path("", include("shisui.apps.people.urls")),
    path("", include("shisui.apps.trade.urls")),
    path("", include("shisui.apps.supervision.urls")),
    path("", include("shisui.apps.catalog.urls")),
    path("", include("shisui.apps.learning.urls")),
    path("", include("shisui.apps.prices.urls")),
    path("", include("shisui.apps.market.urls")),
    path("sensors/", include("shisui.apps.sensors.urls")),
    path("", include("shisui.apps.search.urls")),
    path("", include("shisui.apps.federation.urls")),
    path("", include("shisui.apps.collect.urls")),
    path("", include("shisui.apps.watch.urls")),
    path("", include("shisui.apps.subscriptions.urls")),
    path("", include("shisui.apps.feed.urls")),
    path("", include("shisui.apps.briefings.urls")),
]
