import datetime
from collections.abc import Callable
from typing import Annotated, Literal

from django.db.models import QuerySet
from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from ninja import Field, Query, Router, Schema
from ninja.errors import HttpError
from ninja.pagination import paginate

from shisui.apps.accounts import audit
from shisui.apps.accounts.access import EVERYONE, SUPERVISORS, signed_in
from shisui.apps.accounts.api_access import ApiAccess
from shisui.apps.accounts.models import User
from shisui.apps.accounts.paging import ApiPages
from shisui.apps.watch.acting import handling, releasing
from shisui.apps.watch.acting.evidence import Exhibit, evidence_of
from shisui.apps.watch.acting.finding import find_events
from shisui.apps.watch.acting.matching import matches_of
from shisui.apps.watch.models import Event, Match
from shisui.apps.watch.models.events import Severity
from shisui.apps.watch.visibility import released_events
from shisui.engine.errors import InputError

router = Router(tags=["watch"])
_NO_NUL = r"^[^\x00]*$"
Words = Annotated[str, Query(max_length=100, pattern=_NO_NUL)]
Text = Annotated[str, Field(pattern=_NO_NUL)]


class WarningOut(Schema):
    id: int
    title: str = Field(alias="public_title")
    text: str = Field(alias="public_text")
    links: list[str] = Field(alias="public_links")
    released_at: datetime.datetime


class EventSummary(Schema):
    id: int
    revision: int
    title: str
    state: Event.State
    severity: int
    kinds: list[str]
    region: str
    first_at: datetime.datetime
    last_at: datetime.datetime
    hit_count: int
    assignee_id: int | None


class MatchOut(Schema):
    basis: Match.Basis
    named: str = Field(alias="accused.written")
    listing_id: int | None
    organisation_id: int | None


class ActOut(Schema):
    kind: str
    actor_id: int
    detail: str
    at: datetime.datetime


class EventOut(EventSummary):
    matches: list[MatchOut]
    acts: list[ActOut]

    @staticmethod
    def resolve_matches(event: Event) -> QuerySet[Match]:
        return matches_of(event).select_related("accused")


class ExhibitOut(Schema):
    hit: int
    title: str
    stance: str
    reported_at: datetime.datetime
    url: str
    fetched_at: datetime.datetime | None
    sha256: str
    sentences: list[str]


class ActIn(Schema):
    action: Literal["assign", "verify", "dismiss", "reopen", "release", "withdraw"]
    revision: int = Field(ge=1, le=1_000_000)
    reason: Text = ""
    assignee_id: int | None = None
    title: Text = ""
    text: Text = ""
    links: list[Text] = Field([], max_length=releasing.MOST_LINKS)


@router.get("/warnings", response=list[WarningOut], auth=ApiAccess(EVERYONE))
@paginate(ApiPages, page_size=30)
def list_warnings(request: HttpRequest, q: Words = "") -> QuerySet[Event]:
    """Released events, newest first, in their approved wording."""
    return releasing.find_released(q)


@router.get("/warnings/{id}", response=WarningOut, auth=ApiAccess(EVERYONE))
def get_warning(request: HttpRequest, id: int) -> Event:
    return get_object_or_404(released_events(), pk=id)


@router.get("/events", response=list[EventSummary], auth=ApiAccess(SUPERVISORS))
@paginate(ApiPages, page_size=30)
def list_events(
    request: HttpRequest,
    q: Words = "",
    state: Event.State | None = None,
    severity: Severity | None = None,
    in_market: bool = False,
) -> QuerySet[Event]:
    """The most lately reported first."""
    return find_events(q, state or "", severity, in_market=in_market)


@router.get("/events/{id}", response=EventOut, auth=ApiAccess(SUPERVISORS))
def get_event(request: HttpRequest, id: int) -> Event:
    return get_object_or_404(Event, pk=id)


@router.get("/events/{id}/evidence", response=list[ExhibitOut], auth=ApiAccess(SUPERVISORS))
def get_evidence(request: HttpRequest, id: int) -> list[Exhibit]:
    """Each report's address, fetch time, and the SHA-256 of the bytes that were fetched."""
    event = get_object_or_404(Event, pk=id)
    audit.record(request.user, "event-exported", event)
    return evidence_of(event)


@router.post("/events/{id}/acts", response=EventOut, auth=ApiAccess(SUPERVISORS))
def act_on_event(request: HttpRequest, id: int, act: ActIn) -> Event:
    """Send the `revision` that you read. A refusal is 409, with its reason."""
    event = get_object_or_404(Event, pk=id)
    on = (signed_in(request), event, act.revision)
    with_reason: dict[str, Callable[[User, Event, int, str], None]] = {
        "verify": handling.verify,
        "dismiss": handling.dismiss,
        "reopen": handling.reopen,
        "withdraw": releasing.withdraw,
    }
    try:
        if act.action == "assign":
            handling.assign(*on, get_object_or_404(User, pk=act.assignee_id) if act.assignee_id else None)
        elif act.action == "release":
            releasing.release(*on, releasing.Wording(act.title, act.text, act.links))
        else:
            with_reason[act.action](*on, act.reason)
    except InputError as error:
        raise HttpError(409, str(error)) from error
    return event
