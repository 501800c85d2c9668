from django.urls import path

from shisui.apps.accounts.access import allow
from shisui.apps.sensors.storage import views
from shisui.apps.sensors.visibility import KEEPERS

urlpatterns = [
    path("channels/<int:pk>/corrections/", allow(KEEPERS, views.corrections), name="sensor-corrections"),
    path("setup/sites/<int:pk>/retention/", allow(KEEPERS, views.keeping), name="sensor-retention"),
]
