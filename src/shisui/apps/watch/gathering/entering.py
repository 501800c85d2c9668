"""Reports that reach the centre by telephone, by letter or in a chat group."""

import hashlib
from datetime import date

from django.db import transaction
from django.utils.translation import gettext as _

from shisui.apps.accounts import audit
from shisui.apps.accounts.models import User
from shisui.apps.catalog.drafts import draft
from shisui.apps.catalog.storing import Arrival, store
from shisui.apps.sources.models import Source, Visibility
from shisui.apps.watch.gathering.reading import read
from shisui.apps.watch.gathering.recording import record
from shisui.apps.watch.gathering.scanning import correct, matchers, overruled
from shisui.apps.watch.gathering.shipped import shipped_topic
from shisui.apps.watch.models import Hit
from shisui.engine.errors import InputError
from shisui.engine.extract.article import Article
from shisui.engine.web.urls import parse_address

MAX_CHARACTERS = 100_000
_SOURCE = {"kind": Source.Kind.WATCH, "name": "舆情手工录入", "interval_hours": 0}


def enter(person: User, title: str, text: str, url: str = "", published: date | None = None, stance: str = "") -> Hit:
    """It is a hit whatever its words, and its address is not fetched. Entering it twice makes one hit."""
    title, text = (each.replace("\0", "").replace("\r\n", "\n").strip() for each in (title, text))
    if not (title or text) or len(text) > MAX_CHARACTERS:
        raise InputError(
            _("An item needs a title or a text, of at most %(most)d characters.") % {"most": MAX_CHARACTERS}
        )
    url = parse_address(url) if url.strip() else ""
    key = hashlib.sha256(repr((title, text, url)).encode()).hexdigest()
    shipped = shipped_topic()
    arrival = Arrival(_source(), draft(key, url, Article(title, text, published, None, None)))
    document = store([arrival])[0].document
    finding = read(document, matchers(), insisted=True)
    assert finding
    finding.topics[:] = finding.topics or [shipped]
    if stance:  # before it is saved, so that a stance the person has overruled alerts nobody
        finding.fields.update(overruled(person, stance, finding.fields["severity"]))
    with transaction.atomic():
        finding.fields["entered_by_id"] = person.pk
        hit = record(document, finding)
        audit.record(person, "hit-entered", hit)
        if stance and hit.stance != stance:
            correct(person, hit, stance)
    return hit


def _source() -> Source:
    return Source.objects.filter(**_SOURCE).last() or Source.objects.create(**_SOURCE, visibility=Visibility.INTERNAL)
