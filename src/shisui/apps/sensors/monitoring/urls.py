from django.urls import path

from shisui.apps.accounts.access import allow
from shisui.apps.sensors.monitoring import table_views, views
from shisui.apps.sensors.visibility import KEEPERS

urlpatterns = [
    path("", allow(KEEPERS, views.live), name="sensors"),
    path("values/", allow(KEEPERS, views.live_values), name="sensor-values"),
    path("channels/<int:pk>/", allow(KEEPERS, views.channel), name="sensor-channel"),
    path("compare/", allow(KEEPERS, views.compare), name="sensor-compare"),
    path("summaries/", allow(KEEPERS, table_views.summary), name="sensor-summary"),
    path("export/", allow(KEEPERS, table_views.export), name="sensor-export"),
]
