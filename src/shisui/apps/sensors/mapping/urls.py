from typing import Any

from django.http import HttpResponseBase
from django.urls import path
from django.utils.module_loading import import_string

from shisui.apps.accounts.access import View, allow
from shisui.apps.sensors.mapping import deleting_views, source_views
from shisui.apps.sensors.visibility import KEEPERS


def _draft_view(name: str) -> View:
    """Imported on use, since the file readers are slow to load."""

    def view(*args: Any, **kwargs: Any) -> HttpResponseBase:
        loaded: View = import_string(f"shisui.apps.sensors.mapping.draft_views.{name}")
        return loaded(*args, **kwargs)

    return view


urlpatterns = [
    path(address, allow(KEEPERS, view), name=name)
    for address, view, name in (
        ("sources/", source_views.listing, "sensor-sources"),
        ("sources/add/<int:pk>/", source_views.add, "sensor-source-add"),
        ("sources/<int:pk>/", source_views.detail, "sensor-source"),
        ("sources/<int:pk>/edit/", source_views.edit, "sensor-source-edit"),
        ("sources/<int:pk>/act/", source_views.act, "sensor-source-act"),
        ("sources/<int:pk>/remove/", source_views.remove, "sensor-source-remove"),
        ("sources/<int:pk>/readings/delete/", deleting_views.delete_readings, "sensor-source-delete-readings"),
        ("sources/<int:pk>/mapping.toml", source_views.mapping_file, "sensor-source-file"),
        ("sources/<int:pk>/map/", _draft_view("start"), "sensor-source-map"),
        ("mappings/<int:pk>/", _draft_view("mapping"), "sensor-source-mapping"),
        ("upload/", _draft_view("upload"), "sensor-upload"),
        ("upload/<int:pk>/", _draft_view("place"), "sensor-upload-place"),
        ("imports/<int:pk>/", source_views.progress, "sensor-upload-progress"),
    )
]
