import datetime
from typing import Annotated, Literal

from django.db.models import QuerySet
from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from ninja import Field, Router, Schema
from ninja.pagination import paginate

from shisui.apps.accounts.access import signed_in
from shisui.apps.accounts.api_access import ApiAccess
from shisui.apps.accounts.paging import ApiPages
from shisui.apps.sensors.alarms import acts
from shisui.apps.sensors.alarms.state import alarms_for, awaiting, described
from shisui.apps.sensors.models import Alarm
from shisui.apps.sensors.models.alarms import MAX_NOTE_CHARACTERS
from shisui.apps.sensors.visibility import KEEPERS

router = Router(tags=["sensors"])


class AlarmOut(Schema):
    id: int
    kind: Literal["limit", "probe", "silence"]
    place: str
    text: str
    channels: list[int]
    value: float | None
    limit: float | None
    began_at: datetime.datetime
    raised_at: datetime.datetime
    ended_at: datetime.datetime | None
    acknowledged_at: datetime.datetime | None
    acknowledged_by: str | None = Field(None, alias="acknowledged_by.display_name")
    note: str

    @staticmethod
    def resolve_kind(alarm: Alarm) -> str:
        return Alarm.Kind(alarm.kind).name.lower()

    @staticmethod
    def resolve_text(alarm: Alarm) -> str:
        return str(alarm)

    @staticmethod
    def resolve_channels(alarm: Alarm) -> list[int]:
        return [channel.pk for channel in alarm.channels.all()]


class Acknowledgement(Schema):
    note: Annotated[str, Field(max_length=MAX_NOTE_CHARACTERS, pattern=r"^[^\x00]*$")] = ""


@router.get("/sensors/alarms", response=list[AlarmOut], auth=ApiAccess(KEEPERS))
@paginate(ApiPages, page_size=50)
def list_alarms(request: HttpRequest, show: Literal["open", "unacknowledged", "all"] = "open") -> QuerySet[Alarm]:
    """Newest first. `value` and `limit` are in the channel's standard unit."""
    alarms = described(alarms_for(signed_in(request))).prefetch_related("channels")
    return {"open": alarms.filter(ended_at=None), "unacknowledged": awaiting(alarms), "all": alarms}[show]


@router.post("/sensors/alarms/{id}/acknowledge", response=AlarmOut, auth=ApiAccess(KEEPERS))
def acknowledge_alarm(request: HttpRequest, id: int, body: Acknowledgement | None = None) -> Alarm:
    """Stops its escalation. A second acknowledgement changes nothing."""
    person = signed_in(request)
    alarms = described(alarms_for(person))
    acts.acknowledge(person, get_object_or_404(alarms, pk=id), body.note if body else "")
    return alarms.get(pk=id)
