"""The one rule of who sees which farm: an enterprise its own, and an administrator all."""

from django.db.models import Q, QuerySet

from shisui.apps.accounts.access import Audience
from shisui.apps.accounts.models import Organisation, Role, User
from shisui.apps.sensors.models import Channel, DataSource, Point, Site

KEEPERS = Audience(frozenset({Role.ENTERPRISE, Role.ADMINISTRATOR}))


def belongs_to(person: User, enterprise: str) -> Q:
    """For any rows that reach an enterprise by this path."""
    if person.role == Role.ADMINISTRATOR:
        return Q()
    own = [person.organisation_id] if person.role == Role.ENTERPRISE and person.organisation_id else []
    return Q(**{f"{enterprise}__in": own})


def enterprises_for(person: User) -> QuerySet[Organisation]:
    return Organisation.objects.filter(belongs_to(person, "pk"), kind=Organisation.Kind.ENTERPRISE)


def sites_for(person: User) -> QuerySet[Site]:
    return Site.objects.filter(belongs_to(person, "enterprise"))


def points_for(person: User) -> QuerySet[Point]:
    return Point.objects.filter(belongs_to(person, "site__enterprise"))


def channels_for(person: User) -> QuerySet[Channel]:
    return Channel.objects.filter(belongs_to(person, "point__site__enterprise"))


def sources_for(person: User) -> QuerySet[DataSource]:
    return DataSource.objects.filter(belongs_to(person, "point__site__enterprise"), removed=False)
