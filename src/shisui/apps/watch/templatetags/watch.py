from django import template

from shisui.apps.accounts.access import SUPERVISORS, Person
from shisui.apps.market.models import Listing
from shisui.apps.watch import naming
from shisui.apps.watch.acting.matching import matches_for
from shisui.apps.watch.acting.namesakes import products_named_in
from shisui.apps.watch.acting.releasing import find_released
from shisui.apps.watch.models import Event
from shisui.apps.watch.visibility import released_events
from shisui.engine.extract.records.listing import Side
from shisui.engine.lexicon.regions import region_name

register = template.Library()
MOST_EVENTS = 20
LATEST = 3
register.filter("stance_name", naming.stance_name)
register.filter("kind_names", naming.kind_names)
register.filter("place_name", region_name)


@register.simple_tag
def events_about(listing: Listing, person: Person) -> dict[str, object]:
    """Supervisors see how each event matched. The seller sees released ones, and anyone else nothing."""
    if listing.side != Side.SUPPLY:
        return {}
    matches = matches_for(listing)
    if SUPERVISORS.admits(person):
        namesakes = products_named_in(listing.latest.title).exclude(event__in=matches.values("accused__event"))
        latest_first = matches.select_related("accused__event").order_by("-accused__event_id", "pk")
        return {"matches": latest_first[:MOST_EVENTS], "namesakes": namesakes[:LATEST]}
    if listing.is_run_by(person):
        own = matches.filter(accused__is_released=True).values("accused__event")
        return {"warnings": released_events().filter(pk__in=own)[:MOST_EVENTS]}
    return {}


@register.simple_tag
def latest_warnings(q: str | None) -> list[Event]:
    return list(find_released(q or "")[:LATEST])
