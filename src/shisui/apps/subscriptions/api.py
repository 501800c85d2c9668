from typing import Any, Literal

from django.core.exceptions import ValidationError
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from ninja import Field, Router, Schema
from ninja.errors import HttpError

from shisui.apps.accounts.access import SIGNED_IN, signed_in
from shisui.apps.accounts.api_access import ApiAccess
from shisui.apps.search.facets import FACETS
from shisui.apps.subscriptions import managing
from shisui.apps.subscriptions.forms import ThresholdForm
from shisui.apps.subscriptions.models import Subscription, subscriptions_of
from shisui.apps.subscriptions.rhythms import Rhythm

router = Router(tags=["subscriptions"])
_PARAMETERS = ("q", *(facet.parameter for facet in FACETS))


class PriceIn(Schema):
    product: str = ""
    region: str = Field("", description="A region or a market; empty for anywhere")
    series: int | None = Field(None, description="Instead of a product and a region")
    direction: Literal["above", "below"]
    amount: float
    unit: str = Field(examples=["元/斤"])


class SubscriptionIn(Schema):
    search: dict[str, str] | None = Field(None, description=f"Any of {', '.join(_PARAMETERS)}")
    price: PriceIn | None = None
    rhythm: Rhythm | None = None
    channels: list[int] | None = Field(None, description="Null for those of your channels that take the topic")


class SubscriptionOut(Schema):
    id: int
    name: str
    kind: str
    terms: dict[str, Any]
    rhythm: str
    channels: list[int] | None
    is_paused: bool


@router.get("/subscriptions", response=list[SubscriptionOut], auth=ApiAccess(SIGNED_IN))
def list_subscriptions(request: HttpRequest) -> QuerySet[Subscription]:
    return subscriptions_of(signed_in(request))


@router.post("/subscriptions", response=SubscriptionOut, auth=ApiAccess(SIGNED_IN))
def add_subscription(request: HttpRequest, wanted: SubscriptionIn) -> Subscription:
    """Give either `search` or `price`. If you have it already, that one is returned with its settings."""
    if (wanted.search is None) == (wanted.price is None):
        raise HttpError(422, "Give either search or price.")
    if unknown := set(wanted.search or ()).difference(_PARAMETERS):
        raise HttpError(422, f"A search has no parameter {min(unknown)!r}.")
    try:
        if wanted.price is None:
            return managing.follow_search(signed_in(request), wanted.search or {}, wanted.rhythm, wanted.channels)
        form = ThresholdForm(wanted.price.dict())
        if not form.is_valid():
            raise HttpError(422, form.errors.as_text())
        return managing.follow_price(signed_in(request), form.threshold, wanted.rhythm, wanted.channels)
    except ValidationError as error:
        raise HttpError(422, error.messages[0]) from error


@router.delete("/subscriptions/{id}", response={204: None}, auth=ApiAccess(SIGNED_IN))
def remove_subscription(request: HttpRequest, id: int) -> HttpResponse:
    """Answers 204 also if you have no such subscription."""
    subscriptions_of(signed_in(request)).filter(pk=id).delete()
    return HttpResponse(status=204)
