"""Where and when each report was fetched, and the hash of its bytes. The bytes are unmasked, so they stay here."""

import datetime
from collections import defaultdict
from dataclasses import dataclass

from django.utils import timezone
from django.utils.translation import gettext as _

from shisui.apps.catalog.models import Attachment
from shisui.apps.sources.models import Page
from shisui.apps.watch.models import Event, Hit
from shisui.apps.watch.naming import stance_name
from shisui.engine.tables.writing import excel_bytes


@dataclass(frozen=True)
class Exhibit:
    hit: int
    title: str
    stance: str
    reported_at: datetime.datetime
    url: str
    fetched_at: datetime.datetime | None  # none for what was typed in or imported
    sha256: str
    sentences: list[str]


def evidence_of(event: Event) -> list[Exhibit]:
    """One for each report, then one for each of its later pages and attachments."""
    hits = event.hits.select_related("document", "page").defer("document__text", "page__compressed", "failures")
    parts, attachments = defaultdict(list), defaultdict(list)
    for part in Page.objects.filter(first_part__in=event.hits.values("page")).defer("compressed").order_by("pk"):
        parts[part.first_part_id].append(part)
    attached = Attachment.objects.filter(document__in=event.hits.values("document")).select_related("page")
    for attachment in attached.defer("text", "page__compressed"):
        attachments[attachment.document_id].append(attachment)
    exhibits = []
    for hit in hits:
        exhibits.append(_exhibit(hit, hit.document.title, hit.page, hit.sentences))
        exhibits += [_exhibit(hit, hit.document.title, part, []) for part in parts[hit.page_id]]
        exhibits += [_exhibit(hit, str(each), each.page, []) for each in attachments[hit.document_id]]
    return exhibits


def spreadsheet_of(event: Event) -> bytes:
    header = [_("Report no."), _("Title"), _("Stance"), _("Reported at"), _("Address"), _("Fetched at")]
    rows = (
        [
            *(each.hit, each.title, stance_name(each.stance), timezone.localtime(each.reported_at), each.url),
            *(each.fetched_at and timezone.localtime(each.fetched_at), each.sha256, "\n".join(each.sentences)),
        ]
        for each in evidence_of(event)
    )
    return excel_bytes([*header, "SHA-256", _("Sentences that show it")], rows)


def _exhibit(hit: Hit, title: str, page: Page | None, sentences: list[str]) -> Exhibit:
    url, fetched_at, sha256 = (page.url, page.fetched_at, page.sha256) if page else (hit.document.url, None, "")
    return Exhibit(hit.pk, title, hit.stance, hit.at, url, fetched_at, sha256, sentences)
