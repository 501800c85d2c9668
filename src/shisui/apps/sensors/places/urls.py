from django.urls import path

from shisui.apps.accounts.access import allow
from shisui.apps.sensors.places import views
from shisui.apps.sensors.visibility import KEEPERS

urlpatterns = [
    path(f"setup/{address}", allow(KEEPERS, view), name=name)
    for address, view, name in (
        ("", views.sites, "sensor-setup"),
        ("sites/new/", views.edit_site, "sensor-site-add"),
        ("sites/<int:pk>/", views.site, "sensor-site"),
        ("sites/<int:pk>/edit/", views.edit_site, "sensor-site-edit"),
        ("sites/<int:pk>/remove/", views.remove_site, "sensor-site-remove"),
        ("sites/<int:site_id>/points/new/", views.edit_point, "sensor-point-add"),
        ("points/<int:pk>/", views.point, "sensor-point"),
        ("points/<int:pk>/edit/", views.edit_point, "sensor-point-edit"),
        ("points/<int:pk>/remove/", views.remove_point, "sensor-point-remove"),
        ("points/<int:point_id>/channels/new/", views.edit_channel, "sensor-channel-add"),
        ("channels/<int:pk>/", views.edit_channel, "sensor-channel-edit"),
        ("channels/<int:pk>/remove/", views.remove_channel, "sensor-channel-remove"),
    )
]
