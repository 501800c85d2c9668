"""Inspectors' notices and regulations that hold a query's words."""

from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from shisui.apps.search.panels import MAX_ROWS, Panel, Row
from shisui.apps.search.subjects import MAX_CHARACTERS, Subject
from shisui.apps.supervision.notices import find_notices


def notice_panel(subject: Subject) -> Panel | None:
    for words in words_to_try(subject):
        rows = [
            Row(
                notice.title,
                notice.get_absolute_url(),
                f"{notice.issuer} {timezone.localdate(notice.published_at)}".strip(),
                tag=notice.get_kind_display(),
            )
            for notice in find_notices(words).defer("body")[:MAX_ROWS]
        ]
        if rows:
            return Panel("notices", _("Notices and regulations"), reverse("notices", query={"q": words}), rows)
    return None


def words_to_try(subject: Subject) -> list[str]:
    """Someone who is about to buy a product should hear of its recall, whatever else they typed."""
    attempts = [subject.typed[:MAX_CHARACTERS], subject.product if subject.asks_trade else ""]
    return [words for words in attempts if words.strip()]
