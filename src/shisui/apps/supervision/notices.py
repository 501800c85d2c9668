"""Enforcement notices and regulations. Every wording is kept, and a retracted notice is only marked so."""

from dataclasses import asdict, dataclass

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from shisui.apps.accounts import audit
from shisui.apps.accounts.models import User
from shisui.apps.market.words import spellings_of
from shisui.apps.supervision.checks import require_inspector, required_text
from shisui.apps.supervision.models import MAX_NOTICE_CHARACTERS, Notice, NoticeKind, NoticeVersion
from shisui.engine.errors import InputError
from shisui.engine.lexicon.loading import current
from shisui.engine.text.folding import fold

MAX_WORDS = 8


@dataclass(frozen=True)
class Wording:
    title: str
    body: str
    kind: str = NoticeKind.ENFORCEMENT
    issuer: str = ""
    reference: str = ""


def publish(inspector: User, wording: Wording) -> Notice:
    require_inspector(inspector)
    fields = _fields(wording)
    with transaction.atomic():
        notice = Notice.objects.create(**fields)
        NoticeVersion.objects.create(notice=notice, author=inspector, **asdict(wording))
        audit.record(inspector, "notice-published", notice, notice.title)
    return notice


def edit(inspector: User, notice: Notice, wording: Wording, seen_revision: int) -> None:
    require_inspector(inspector)
    fields, revision = _fields(wording), seen_revision + 1
    with transaction.atomic():
        unchanged = standing().filter(pk=notice.pk, revision=seen_revision)
        if not unchanged.update(revision=revision, updated_at=timezone.now(), **fields):
            raise InputError(_("Someone has changed or retracted this notice meanwhile. Open it again to see how."))
        NoticeVersion.objects.create(notice=notice, author=inspector, revision=revision, **asdict(wording))
        notice.refresh_from_db()
        audit.record(inspector, "notice-edited", notice, str(revision))


@transaction.atomic
def retract(inspector: User, notice: Notice, reason: str) -> None:
    require_inspector(inspector)
    if not standing().filter(pk=notice.pk).update(retracted_at=timezone.now(), retraction=required_text(reason)):
        raise InputError(_("This notice has already been retracted."))
    notice.refresh_from_db()
    audit.record(inspector, "notice-retracted", notice, reason)


def standing() -> QuerySet[Notice]:
    return Notice.objects.filter(retracted_at=None).defer("words")


def find_notices(q: str = "", kind: str = "", retracted: bool = False) -> QuerySet[Notice]:
    notices = Notice.objects.exclude(retracted_at=None).defer("words") if retracted else standing()
    notices = notices.filter(holding_words(q, "words"))
    return notices.filter(kind=kind) if kind else notices


def findable_words(*texts: str) -> str:
    """What `holding_words` looks in: the folded text, and the standard name of each thing that it calls otherwise."""
    folded = fold(" ".join(texts))
    names = dict.fromkeys(fold(entry.name) for match in current().find(folded) for entry in match.entries)
    return " ".join([folded, *(name for name in names if name not in folded)])


def holding_words(q: str, field: str) -> Q:
    """Rows whose folded `field` holds every word, as typed or under its standard name."""
    holding = Q()
    for word in fold(q).split()[:MAX_WORDS]:
        holding &= Q(*((f"{field}__icontains", spelling) for spelling in spellings_of(word)), _connector=Q.OR)
    return holding


def _fields(wording: Wording) -> dict[str, str]:
    required_text(wording.title)
    required_text(wording.body, MAX_NOTICE_CHARACTERS)
    words = findable_words(wording.title, wording.issuer, wording.reference, wording.body)
    return {**asdict(wording), "words": words}
