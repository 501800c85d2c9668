from django.urls import path

from shisui.apps.accounts.access import SIGNED_IN, allow
from shisui.apps.feed import views
from shisui.apps.feed.models import Act

urlpatterns = [
    path("for-you/", allow(SIGNED_IN, views.feed), name="feed"),
    path("for-you/interests/", allow(SIGNED_IN, views.interests), name="feed-interests"),
    *(path(f"for-you/{act}/", allow(SIGNED_IN, views.traces), {"act": act}, name=f"feed-{act}") for act in Act),
    path("for-you/articles/<int:pk>/", allow(SIGNED_IN, views.mark), name="feed-mark"),
    path("for-you/erase/", allow(SIGNED_IN, views.erase), name="feed-erase"),
]
