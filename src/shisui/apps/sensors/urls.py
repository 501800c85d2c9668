from django.urls import include, path

urlpatterns = [
    path("", include(f"shisui.apps.sensors.{part}.urls"))
    for part in ("monitoring", "places", "mapping", "live", "storage", "alarms")
]
