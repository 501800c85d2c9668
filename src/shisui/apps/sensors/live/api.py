from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils.cache import add_never_cache_headers
from ninja import Router, Schema
from ninja.errors import HttpError
from ninja.security import APIKeyQuery, HttpBearer

from shisui.apps.sensors.live import push
from shisui.apps.sensors.models import DataSource
from shisui.engine.errors import InputError


class DeviceBearer(HttpBearer):
    """Admits a source's device and no person, so the audit log passes over it."""

    openapi_description = "The device token from the source's page."

    def authenticate(self, request: HttpRequest, token: str) -> DataSource | None:
        return push.source_of(token.strip())


class DeviceQuery(APIKeyQuery):
    param_name = "token"
    openapi_description = "The same token, for a gateway that cannot set a header."

    def authenticate(self, request: HttpRequest, key: str | None) -> DataSource | None:
        return push.source_of(key) if key else None


class Stored(Schema):
    added: int
    repeated: int
    conflicting: int
    out_of_range: int
    unreadable: int
    faults: list[str]


class Refusal(Schema):
    detail: str


router = Router(tags=["sensors"], auth=[DeviceBearer(), DeviceQuery()])
_ANSWERS = {200: Stored, frozenset({400, 401, 403, 413, 429}): Refusal}
_BODY = {
    "application/json": {"schema": {}, "example": {"time": "2026-01-01 08:00:00", "温度": 23.5, "湿度": 61}},
    "application/x-www-form-urlencoded": {"schema": {"type": "object"}},
}


@router.post(
    "/sensors/push", response=_ANSWERS, url_name="sensor-push", openapi_extra={"requestBody": {"content": _BODY}}
)
def push_readings(request: HttpRequest) -> Any:
    """Stores a device's readings, and answers once they are stored."""
    return _receive(request, _body(request) or _query(request))


@router.get("/sensors/push", response=_ANSWERS, url_name="sensor-push")
def push_readings_in_the_address(request: HttpRequest, response: HttpResponse) -> Any:
    """The same for a device that can only open an address: each parameter but `token` is a reading."""
    add_never_cache_headers(response)
    return _receive(request, _query(request))


def _query(request: HttpRequest) -> bytes:
    query: str = request.META.get("QUERY_STRING", "")
    return "&".join(pair for pair in query.split("&") if not pair.startswith("token=")).encode("latin-1")


def _body(request: HttpRequest) -> bytes:
    from shisui.engine.readings.layouts.message_parts import MAX_BYTES

    body = request.read(MAX_BYTES + 1)
    if len(body) > MAX_BYTES:
        raise HttpError(413, f"The message is larger than {MAX_BYTES} bytes.")
    return body


def _receive(request: HttpRequest, payload: bytes) -> dict[str, object] | HttpResponse:
    from shisui.apps.sensors.live import receiving  # loads NumPy
    from shisui.apps.sensors.storage.intake import text_keys

    source: DataSource = request.auth  # type: ignore[attr-defined]
    if source.point.site.enterprise.suspended:
        raise HttpError(403, "This enterprise is suspended, so nothing was stored.")
    if source.paused:
        raise HttpError(403, "This source is paused, so nothing was stored.")
    if wait := push.allowances.spend(source, len(payload)):
        refusal = {"detail": "This source sends too much too often, so nothing was stored."}
        return JsonResponse(refusal, status=429, headers={"Retry-After": str(wait)})
    try:
        batch = receiving.read_message(source, payload, text_keys(source))
    except InputError as error:
        receiving.show_fault(source, str(error))
        raise HttpError(400, str(error)) from None
    tally = receiving.store(source, batch)
    faults = [fault.reason for fault in tally.faults[: receiving.MOST_FAULTS]]
    if not batch.series:
        raise HttpError(400, " ".join(faults))
    return {name: getattr(tally, name) for name in Stored.model_fields} | {"faults": faults}
