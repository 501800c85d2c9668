"""Released events in the site's search and in the notices' feed."""

from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from shisui.apps.search.notice_panel import words_to_try
from shisui.apps.search.panels import MAX_ROWS, Panel, Row
from shisui.apps.search.subjects import Subject
from shisui.apps.supervision.feed import Entry
from shisui.apps.watch.acting.releasing import find_released
from shisui.apps.watch.visibility import released_events


def search_panel(subject: Subject) -> Panel | None:
    for words in words_to_try(subject):
        rows = [
            Row(event.public_title, event.get_public_url(), str(timezone.localdate(event.released_at)))
            for event in find_released(words)[:MAX_ROWS]
        ]
        if rows:
            return Panel("warnings", _("Quality warnings"), reverse("warnings", query={"q": words}), rows)
    return None


def feed_entries(count: int) -> list[Entry]:
    return [
        Entry(event.get_public_url(), "warning", event.public_title, event.public_text, at, at)
        for event in released_events()[:count]
        if (at := event.released_at)
    ]
