from django.urls import path

from shisui.apps.accounts.access import EVERYONE, INSPECTORS, SUPERVISORS, allow
from shisui.apps.watch.acting import event_views, measure_views, warning_views

urlpatterns = [
    path("watch/events/", allow(SUPERVISORS, event_views.event_list), name="watch-events"),
    path("watch/events/<int:pk>/", allow(SUPERVISORS, event_views.event_page), name="watch-event"),
    path("watch/events/<int:pk>/evidence.xlsx", allow(SUPERVISORS, event_views.evidence), name="watch-evidence"),
    path("watch/events/<int:pk>/release/", allow(SUPERVISORS, measure_views.release), name="watch-release"),
    path("watch/events/<int:pk>/notice/", allow(INSPECTORS, measure_views.notice), name="watch-notice"),
    path(
        "watch/events/<int:pk>/suspend/<int:listing_id>/",
        allow(INSPECTORS, measure_views.suspend),
        name="watch-suspend",
    ),
    path("warnings/", allow(EVERYONE, warning_views.warning_list), name="warnings"),
    path("warnings/<int:pk>/", allow(EVERYONE, warning_views.warning_page), name="warning"),
]
