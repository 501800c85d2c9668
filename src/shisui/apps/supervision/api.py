import datetime
from typing import Annotated

from django.db.models import QuerySet
from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from ninja import Query, Router, Schema
from ninja.pagination import paginate

from shisui.apps.accounts.access import EVERYONE
from shisui.apps.accounts.api_access import ApiAccess
from shisui.apps.accounts.paging import ApiPages
from shisui.apps.supervision.models import Notice, NoticeKind, Suspension
from shisui.apps.supervision.notices import find_notices, standing

router = Router(tags=["supervision"])


class NoticeSummary(Schema):
    id: int
    kind: NoticeKind
    title: str
    issuer: str
    reference: str
    revision: int
    published_at: datetime.datetime
    updated_at: datetime.datetime


class NoticeOut(NoticeSummary):
    body: str


class SuspensionOut(Schema):
    id: int
    product: str
    seller: str
    reason: str
    advice: str
    imposed_at: datetime.datetime


@router.get("/notices", response=list[NoticeSummary], auth=ApiAccess(EVERYONE))
@paginate(ApiPages, page_size=30)
def list_notices(
    request: HttpRequest, q: Annotated[str, Query(max_length=100)] = "", kind: NoticeKind | None = None
) -> QuerySet[Notice]:
    """Enforcement notices and regulations, newest first. Retracted ones are left out."""
    return find_notices(q, kind or "").defer("body")


@router.get("/notices/{id}", response=NoticeOut, auth=ApiAccess(EVERYONE))
def get_notice(request: HttpRequest, id: int) -> Notice:
    return get_object_or_404(standing(), pk=id)


@router.get("/suspensions", response=list[SuspensionOut], auth=ApiAccess(EVERYONE))
@paginate(ApiPages, page_size=30)
def list_suspensions(request: HttpRequest) -> QuerySet[Suspension]:
    """Suspensions in force, newest first. One with no product is of the whole supplier."""
    return Suspension.objects.filter(lifted_at=None)
