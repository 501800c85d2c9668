"""Who hears of an alarm. It is worked out at each sending, so someone who has left the farm hears no more."""

from collections.abc import Iterable
from typing import NamedTuple

from django.db.models import Q, QuerySet

from shisui.apps.accounts.models import Role, User
from shisui.apps.notify.outbox import reaches_outside
from shisui.apps.sensors.apps import ALARM_TOPIC
from shisui.apps.sensors.models import Roster, Site


class Hearers(NamedTuple):
    first: list[User]
    further: list[User]
    escalate_minutes: int

    @property
    def are_out_of_reach(self) -> bool:
        return not reaches_outside(self.first, ALARM_TOPIC)

    @property
    def further_are_out_of_reach(self) -> bool:
        return bool(self.further) and not reaches_outside(self.further, ALARM_TOPIC)


def who_may_hear(site: Site) -> QuerySet[User]:
    at_the_farm = Q(role=Role.ENTERPRISE, organisation=site.enterprise_id)
    return User.objects.filter(at_the_farm | Q(role=Role.ADMINISTRATOR), is_active=True)


def hearers(site: Site) -> Hearers:
    """With nobody named, or none of them left, it is the whole farm; with no farm staff, the administrators."""
    people, roster = who_may_hear(site), Roster.objects.filter(site=site).first()
    first = list(people.filter(first_on_rosters=roster)) if roster else []
    first = first or list(people.filter(role=Role.ENTERPRISE)) or list(people)
    if roster is None:
        return Hearers(first, [], 0)
    return Hearers(first, list(people.filter(further_on_rosters=roster)), roster.escalate_minutes)


def hearers_of_all(sites: Iterable[Site]) -> Hearers:
    each = [hearers(site) for site in sites]
    return Hearers(
        [person for some in each for person in some.first],
        [person for some in each for person in some.further],
        min((some.escalate_minutes for some in each if some.further), default=0),
    )
