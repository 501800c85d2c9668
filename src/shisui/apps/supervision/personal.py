"""What awaits a person here, and what is held about them."""

from collections.abc import Iterator

from django.db.models import Count
from django.urls import reverse
from django.utils.translation import gettext as _

from shisui.apps.accounts.access import FARMERS, INSPECTORS
from shisui.apps.accounts.desk import Item
from shisui.apps.accounts.models import User
from shisui.apps.supervision.models import CaseNote, Complaint, ComplaintPhoto, Suspension
from shisui.apps.supervision.visibility import awaits_an_inspector, cases_for, complaints_of


def desk_items(person: User) -> Iterator[Item]:
    group = _("Supervision")
    if INSPECTORS.admits(person):
        cases = cases_for(person)
        yield Item(_("Complaints to take"), cases.filter(awaits_an_inspector()).count(), reverse("cases"))
        mine = cases.filter(state=Complaint.State.TAKEN, inspector=person)
        yield Item(_("My open cases"), mine.count(), reverse("cases", query={"show": "mine"}))
        yield Item(_("Handle complaints"), None, reverse("cases"), group)
        yield Item(_("Publish a notice"), None, reverse("notice-write"), group)
        yield Item(_("Suppliers"), None, reverse("supervised-suppliers"), group)
        yield Item(_("Suspensions and recalls"), None, reverse("suspensions"), group)
    if FARMERS.admits(person):
        unfinished = complaints_of(person).exclude(state=Complaint.State.CLOSED)
        yield Item(_("My complaints in progress"), unfinished.count(), reverse("complaints"))
        yield Item(_("My complaints"), None, reverse("complaints"), group)
        yield Item(_("File a complaint"), None, reverse("complaint-file"), group)
    if person.organisation_id:
        in_force = Suspension.objects.filter(organisation=person.organisation_id, lifted_at=None)
        if count := in_force.count():
            yield Item(_("Suspensions in force"), count, reverse("suspensions", query={"ours": 1}))


def export(person: User) -> list[dict[str, object]]:
    complaints = complaints_of(person).annotate(photo_count=Count("photos")).prefetch_related("notes")
    fields = ("number", "product", "seller", "batch_number", "description", "photo_count")
    progress = ("state", "finding", "outcome", "filed_at", "closed_at")
    return [
        {name: getattr(complaint, name) for name in fields + progress}
        | {"notes": [note.text for note in complaint.notes.all() if not note.internal]}
        | {"page": complaint.get_absolute_url()}
        for complaint in complaints
    ]


def erase(person: User) -> None:
    """A case is an official record, so it stays, without its author. The photos of a finished one go."""
    complaints = complaints_of(person)
    ComplaintPhoto.objects.filter(complaint__in=complaints.filter(state=Complaint.State.CLOSED)).delete()
    CaseNote.objects.filter(author=person, from_farmer=True).update(author=None)
    complaints.update(farmer=None)
