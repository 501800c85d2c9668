"""What acting on events adds to the other apps. Every command runs this, so the work is imported only when it comes."""

from collections.abc import Iterable
from typing import Any

from django.db.models.signals import post_save
from django.utils.translation import gettext_lazy as _

from shisui.apps.accounts import audit, desk
from shisui.apps.accounts.access import SUPERVISORS, SUPPLIERS
from shisui.apps.accounts.models import User
from shisui.apps.market import panels as market_panels
from shisui.apps.market.models import ListingVersion
from shisui.apps.notify.topics import register_topic
from shisui.apps.search import panels as search_panels
from shisui.apps.supervision import beside
from shisui.apps.watch.acting.topics import ALERT_TOPIC, SUPPLIER_TOPIC
from shisui.apps.watch.models import Act, Event


def wire() -> None:
    register_topic(ALERT_TOPIC, _("Opinion events"), SUPERVISORS)
    register_topic(SUPPLIER_TOPIC, _("Warnings about my products"), SUPPLIERS)
    audit.ACTION_NAMES.update({f"event-{kind}": kind.label for kind in Act.Kind})
    audit.ACTION_NAMES["event-exported"] = _("Exported an event's evidence")
    desk.register(_desk_items)
    market_panels.register("watch/acting/listing_panel.html")
    market_panels.register_for_review("watch/acting/listing_panel.html")
    search_panels.register("shisui.apps.watch.acting.publishing.search_panel", first=True)
    beside.templates.append("watch/acting/notices_panel.html")
    beside.feed_sources.append("shisui.apps.watch.acting.publishing.feed_entries")
    post_save.connect(_match_later, Event)
    post_save.connect(_match_version, ListingVersion)


def _match_later(instance: Event, **_: Any) -> None:
    """An event is saved whenever a report joins it, leaves it or is judged again."""
    Event.objects.filter(pk=instance.pk, is_matched=True).update(is_matched=False)
    instance.is_matched = False


def _match_version(instance: ListingVersion, **_: Any) -> None:
    from shisui.apps.watch.acting.matching import match_version

    match_version(instance)


def _desk_items(person: User) -> Iterable[desk.Item]:
    from shisui.apps.watch.acting.desk import desk_items

    return desk_items(person)
