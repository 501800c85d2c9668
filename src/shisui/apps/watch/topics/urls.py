from django.urls import path

from shisui.apps.accounts.access import SUPERVISORS, allow
from shisui.apps.watch.topics import hit_views, topic_views
from shisui.apps.watch.topics.overview import overview

urlpatterns = [
    path("watch/", allow(SUPERVISORS, overview), name="watch"),
    path("watch/hits/", allow(SUPERVISORS, hit_views.hit_list), name="watch-hits"),
    path("watch/hits/new/", allow(SUPERVISORS, hit_views.enter_by_hand), name="watch-enter"),
    path("watch/hits/<int:pk>/", allow(SUPERVISORS, hit_views.hit_page), name="watch-hit"),
    path("watch/topics/", allow(SUPERVISORS, topic_views.topic_list), name="watch-topics"),
    path("watch/topics/new/", allow(SUPERVISORS, topic_views.topic_form), name="watch-topic-add"),
    path("watch/topics/<int:pk>/", allow(SUPERVISORS, topic_views.topic_page), name="watch-topic"),
    path("watch/topics/<int:pk>/edit/", allow(SUPERVISORS, topic_views.topic_form), name="watch-topic-edit"),
]
