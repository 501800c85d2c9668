from django.urls import include, path

urlpatterns = [path("", include(f"shisui.apps.watch.{part}.urls")) for part in ("topics", "acting")]
