"""What is held here about a person, and their links on the desk."""

from collections.abc import Iterator

from django.db.models import F
from django.urls import reverse
from django.utils.translation import gettext as _

from shisui.apps.accounts.desk import Item
from shisui.apps.accounts.models import User
from shisui.apps.feed.history import traces_of
from shisui.apps.feed.models import Profile, Trace


def desk_items(person: User) -> Iterator[Item]:
    links = {"feed": _("For you"), "feed-saved": _("Saved articles"), "feed-interests": _("My interests")}
    return (Item(label, None, reverse(route), _("My reading")) for route, label in links.items())


def export(person: User) -> dict[str, object]:
    """An article that is no longer public is given by its number only."""
    profile = Profile.of(person)
    titles = dict(traces_of(person).values_list("document", "document__title"))
    traces = Trace.objects.filter(person=person).values("act", "at", article=F("document"))
    history = [{**trace, "title": titles.get(trace["article"])} for trace in traces]
    return {"classes": profile.classes, "products": profile.products, "region": profile.region, "history": history}


def erase(person: User) -> None:
    Trace.objects.filter(person=person).delete()
    Profile.objects.filter(person=person).delete()
