from django.urls import path

from shisui.apps.accounts.access import allow
from shisui.apps.sensors.live import views
from shisui.apps.sensors.visibility import KEEPERS

urlpatterns = [path("sources/<int:pk>/token/", allow(KEEPERS, views.new_token), name="sensor-token")]
