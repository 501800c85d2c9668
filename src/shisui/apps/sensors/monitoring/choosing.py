"""Which channels and which period an address asks for."""

from dataclasses import dataclass
from typing import Any
from urllib.parse import urlencode

from django.db.models import Q, QuerySet
from django.http import Http404, HttpRequest

from shisui.apps.accounts.access import signed_in
from shisui.apps.accounts.models import Role, User
from shisui.apps.sensors.models import Channel, Point
from shisui.apps.sensors.monitoring.forms import SPANS, PeriodForm
from shisui.apps.sensors.monitoring.periods import ALWAYS, Period, now
from shisui.apps.sensors.monitoring.traces import snapped
from shisui.apps.sensors.storage import queries
from shisui.apps.sensors.visibility import channels_for, points_for, sites_for

MOST_CHOSEN = 8
_PLACE = "point__site__enterprise"


def find_channels(person: User, q: str = "", kind: str = "", site: int | None = None) -> QuerySet[Channel]:
    """Each word of `q` may be in the name of a channel, point, site or enterprise, or in a code."""
    # No index gives the order of sites, and sorting every farm's channels is slow: those go by point alone.
    by_site = [] if person.role == Role.ADMINISTRATOR else ["point__site_id"]
    channels = channels_for(person).prefetch_related(_PLACE).order_by(*by_site, "point_id", "id")
    if kind:
        channels = channels.filter(point__site__kind=kind)
    if site:
        channels = channels.filter(point__site=site)
    for word in q.split()[:5]:
        sites = sites_for(person).filter(Q(name__icontains=word) | Q(enterprise__name__icontains=word))
        points: QuerySet[Point] = points_for(person).filter(
            Q(name__icontains=word) | Q(code__startswith=word) | Q(site__in=sites)
        )
        channels = channels.filter(Q(name__icontains=word) | Q(point__in=points))
    return channels


def chosen_channels(request: HttpRequest) -> list[Channel]:
    """In the order asked for, and one more than `MOST_CHOSEN` where too many are."""
    asked = [*dict.fromkeys(request.GET.getlist("channel"))][: MOST_CHOSEN + 1]
    ids = [int(text) for text in asked if text.isdecimal() and len(text) < 19]
    found = channels_for(signed_in(request)).select_related(_PLACE).in_bulk(ids)
    if len(found) < len(asked):
        raise Http404
    return [found[pk] for pk in ids]


def address_query(channels: list[Channel], **more: Any) -> str:
    return urlencode({"channel": [channel.pk for channel in channels], **more}, doseq=True)


def last_reading_time(channels: list[Channel]) -> int | None:
    return max((latest.time for latest in queries.latest([each.pk for each in channels]).values()), default=None)


@dataclass(frozen=True)
class Window:
    period: Period
    form: PeriodForm
    span: str  # empty for a period given by its ends
    is_past: bool = False  # a span that was moved back to the last reading

    @property
    def query(self) -> dict[str, str]:
        return {"span": self.span} if self.span else self.period.query

    @property
    def earlier(self) -> Period | None:
        return self.period.earlier() if self.period.earlier().start >= ALWAYS.start else None

    @property
    def later(self) -> Period | None:
        return self.period.later() if self.period.end < now() else None


def chosen_window(request: HttpRequest, channels: list[Channel]) -> Window:
    """A span ends now or, if that would show nothing, with the last reading: imported history opens on its data."""
    asked = PeriodForm(request.GET) if request.GET.keys() & {"start", "end"} else None
    if asked and asked.is_valid():
        return Window(snapped(asked.period), asked, "")
    span = request.GET["span"] if request.GET.get("span") in SPANS else "day"
    length, last = SPANS[span][1], last_reading_time(channels)
    is_past = last is not None and last < now() - length
    end = (last if last and is_past else now()) + 1
    end = snapped(Period(end - length, end)).end
    period = Period(end - length, end)
    return Window(period, asked or PeriodForm(initial=period.query), span, is_past)
