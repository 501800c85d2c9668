import datetime
from typing import Annotated, Any

from django.db.models import QuerySet
from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from ninja import Field, Query, Router, Schema
from ninja.pagination import paginate

from shisui.apps.accounts.access import signed_in
from shisui.apps.accounts.api_access import ApiAccess
from shisui.apps.accounts.paging import ApiPages
from shisui.apps.sensors.models import Channel, Point, Site
from shisui.apps.sensors.monitoring.choosing import find_channels
from shisui.apps.sensors.monitoring.forms import MAX_ID
from shisui.apps.sensors.monitoring.marks import marks_of
from shisui.apps.sensors.monitoring.periods import ALWAYS, days, moment_of, time_of
from shisui.apps.sensors.monitoring.present import present
from shisui.apps.sensors.monitoring.summaries import By, summaries
from shisui.apps.sensors.storage import queries
from shisui.apps.sensors.visibility import KEEPERS, channels_for, points_for, sites_for

PAGE_SIZE = 100
MOST_READINGS = 2000
router = Router(tags=["sensors"], auth=ApiAccess(KEEPERS))


class FarmSite(Schema):
    id: int
    name: str
    kind: str
    enterprise: str = Field(alias="enterprise.name")


class CollectionPoint(Schema):
    id: int
    site_id: int
    name: str
    code: str


class SensorChannel(Schema):
    id: int
    point_id: int
    name: str
    quantity: str
    unit: str
    low: float | None = Field(description="A reading below this is out of range")
    high: float | None


class LatestValue(Schema):
    channel: SensorChannel
    time: datetime.datetime | None
    value: float | None = Field(description="The newest that is neither excluded nor out of range")
    is_stale: bool
    marks: list[str] = Field(description="Of the very newest reading")
    alarms: list[str]

    @staticmethod
    def resolve_alarms(found: Any) -> list[str]:
        return [str(alarm) for alarm in found.alarms]


class SensorReading(Schema):
    time: datetime.datetime
    value: float
    raw: float | None
    marks: list[str] = Field(description="Any of out_of_range, excluded, spike and stuck")


class SensorReadings(Schema):
    items: list[SensorReading]
    next: datetime.datetime | None = Field(description="The `start` of the next page, if there is one")


class SensorSummary(Schema):
    date: datetime.date = Field(description="The day, or the first day of the month, in Asia/Shanghai")
    mean: float
    low: float
    high: float
    count: int


class ChannelFilter(Schema):
    q: str = Field("", max_length=100, pattern=r"^[^\x00]*$", description="Words of a name, or the start of a code")
    kind: Site.Kind | None = None
    site: int | None = Field(None, ge=1, le=MAX_ID)


class _LatestPagination(ApiPages):
    """Asks the store about one page's channels only."""

    def paginate_queryset(self, *args: Any, **kwargs: Any) -> Any:
        page = super().paginate_queryset(*args, **kwargs)
        return page | {"items": present(list(page["items"]))}


@router.get("/sensors/sites", response=list[FarmSite])
@paginate(ApiPages, page_size=PAGE_SIZE)
def list_sites(request: HttpRequest) -> QuerySet[Site]:
    """Houses, ponds, greenhouses and fields: an enterprise's own, or all for an administrator."""
    return sites_for(signed_in(request)).select_related("enterprise").order_by("pk")


@router.get("/sensors/points", response=list[CollectionPoint])
@paginate(ApiPages, page_size=PAGE_SIZE)
def list_points(request: HttpRequest, site: Annotated[int, Field(ge=0, le=MAX_ID)] = 0) -> QuerySet[Point]:
    """Collection points, by code."""
    points = points_for(signed_in(request))
    return points.filter(site=site) if site else points


@router.get("/sensors/channels", response=list[SensorChannel])
@paginate(ApiPages, page_size=PAGE_SIZE)
def list_channels(request: HttpRequest, filters: Query[ChannelFilter]) -> QuerySet[Channel]:
    """Channels, those of one point together."""
    return find_channels(signed_in(request), **filters.model_dump())


@router.get("/sensors/latest", response=list[LatestValue])
@paginate(_LatestPagination, page_size=PAGE_SIZE)
def list_latest_values(request: HttpRequest, filters: Query[ChannelFilter]) -> QuerySet[Channel]:
    """Each channel's latest value."""
    return find_channels(signed_in(request), **filters.model_dump())


@router.get("/sensors/channels/{int:id}/readings", response=SensorReadings)
def list_readings(
    request: HttpRequest,
    id: int,
    start: datetime.datetime = ALWAYS.first,
    end: datetime.datetime = ALWAYS.last,
    limit: Annotated[int, Field(ge=1, le=MOST_READINGS)] = 1000,
) -> dict[str, Any]:
    """Oldest first, up to but not including `end`. A time without a zone is in Asia/Shanghai."""
    channel = get_object_or_404(channels_for(signed_in(request)), pk=id)
    found = queries.readings(channel.pk, time_of(start), time_of(end), limit=limit + 1)
    items = [
        {"time": moment_of(each.time), "value": each.value, "raw": each.raw, "marks": marks_of(each.flags)}
        for each in found
    ]
    return {"items": items[:limit], "next": items[limit]["time"] if len(items) > limit else None}


@router.get("/sensors/channels/{int:id}/summaries", response=list[SensorSummary])
@paginate(ApiPages, page_size=400)
def list_summaries(
    request: HttpRequest,
    id: int,
    by: By = "day",
    since: datetime.date = datetime.date.min,
    until: datetime.date = datetime.date.max,
) -> list[dict[str, Any]]:
    """Oldest first, without the readings that are excluded or out of range. `until` is included."""
    channel = get_object_or_404(channels_for(signed_in(request)), pk=id)
    found = summaries(channel.pk, days(since, until), by)
    return [{"date": day, **vars(summary)} for day, summary in found.items()]
