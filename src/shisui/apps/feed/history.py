"""What a member read, saved and turned down."""

from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone

from shisui.apps.accounts.models import User
from shisui.apps.catalog.visibility import public_copies
from shisui.apps.feed.models import Act, Profile, Trace

MOST = {Act.READ: 200, Act.SAVED: 500, Act.UNWANTED: 200}
READS_KEPT_FOR = timedelta(days=90)


def traces_of(person: User) -> QuerySet[Trace]:
    """Newest first, and only of what is public now."""
    return Trace.objects.filter(Exists(public_copies().filter(pk=OuterRef("document"))), person=person)


@transaction.atomic
def note(person_id: int, document_id: int, act: Act, at: datetime) -> None:
    """A read or a refusal. It may arrive late, so the member's consent is checked here."""
    consents = User.objects.filter(pk=person_id, wants_recommendations=True, closed_at=None).exists()
    if not consents or Profile.objects.filter(person=person_id, erased_at__gte=at).exists():
        return
    Trace.objects.update_or_create(person_id=person_id, document_id=document_id, act=act, defaults={"at": at})
    beyond = Trace.objects.filter(person=person_id, act=act).values_list("pk", flat=True)[MOST[act] :]
    Trace.objects.filter(pk__in=list(beyond)).delete()


@transaction.atomic
def save(person: User, document_id: int) -> bool:
    """False if the list is full: what somebody chose to keep is never pushed out."""
    if traces_of(person).filter(act=Act.SAVED).exclude(document=document_id).count() >= MOST[Act.SAVED]:
        return False
    Trace.objects.get_or_create(person=person, document_id=document_id, act=Act.SAVED)
    return True


def undo(person: User, document_id: int, act: Act) -> None:
    Trace.objects.filter(person=person, document=document_id, act=act).delete()


@transaction.atomic
def erase(person: User, *, saved_too: bool) -> None:
    Profile.objects.update_or_create(person=person, defaults={"erased_at": timezone.now()})
    traces = Trace.objects.filter(person=person)
    (traces if saved_too else traces.exclude(act=Act.SAVED)).delete()


def forget_old_reads() -> None:
    old = Trace.objects.filter(act=Act.READ, at__lt=timezone.now() - READS_KEPT_FOR).order_by()
    while ids := list(old.values_list("pk", flat=True)[:500]):
        Trace.objects.filter(pk__in=ids).delete()
