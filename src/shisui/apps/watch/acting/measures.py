"""Notices and suspensions that follow from an event. Supervision does them, under its own rules of who may."""

from django.db import transaction
from django.utils.translation import gettext as _

from shisui.apps.accounts.models import User
from shisui.apps.market.models import Listing
from shisui.apps.supervision import notices, suspensions
from shisui.apps.supervision.models import Notice, NoticeKind, Suspension
from shisui.apps.watch.acting.releasing import suggested_wording
from shisui.apps.watch.models import Act, Event
from shisui.engine.opinion.assessment import Kind


def draft_notice(inspector: User, event: Event, site: str) -> notices.Wording:
    """`site` is this site's address, with no slash at its end."""
    wording = suggested_wording(event)
    own = [site + event.get_public_url()] if event.state == Event.State.RELEASED else []
    citation = _("Basis: opinion event no. %(number)s") % {"number": event.pk}
    return notices.Wording(
        title=wording.title,
        body="\n".join([wording.text, "", citation, *own, *wording.links]),
        kind=NoticeKind.RECALL if Kind.RECALL in event.kinds else NoticeKind.ENFORCEMENT,
        issuer=str(inspector.organisation or ""),
    )


@transaction.atomic
def publish_notice(inspector: User, event: Event, wording: notices.Wording) -> Notice:
    notice = notices.publish(inspector, wording)
    event.acts.create(actor=inspector, kind=Act.Kind.NOTICE, detail=notice.title, path=notice.get_absolute_url())
    return notice


@transaction.atomic
def suspend(inspector: User, event: Event, listing: Listing, reason: str, advice: str = "") -> Suspension:
    made = suspensions.suspend(inspector, listing, reason, advice)
    event.acts.create(actor=inspector, kind=Act.Kind.SUSPENDED, detail=str(made), path=made.get_absolute_url())
    return made
