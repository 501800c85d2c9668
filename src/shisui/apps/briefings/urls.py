from django.urls import path

from shisui.apps.accounts.access import allow
from shisui.apps.briefings import views
from shisui.apps.briefings.models import READERS

urlpatterns = [
    path("briefings/", allow(READERS, views.briefings), name="briefings"),
    path("briefings/schedule/", allow(READERS, views.schedule), name="briefing-schedule"),
    path("briefings/<int:pk>/", allow(READERS, views.briefing), name="briefing"),
    path("briefings/<int:pk>/word/", allow(READERS, views.word), name="briefing-word"),
]
