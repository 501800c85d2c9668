"""Signed as Standard Webhooks lays down, so that a receiver can check with one of its libraries."""

import base64
import hashlib
import hmac
import secrets
import time

from shisui.apps.branding.current import public_link
from shisui.apps.notify.carriers.parcel import Parcel, SendError
from shisui.apps.notify.carriers.posting import JSON_HEADERS, as_json, is_accepted, post
from shisui.apps.notify.models import Fault, Priority
from shisui.engine.web.replies import Request

_SECRET_PREFIX = "whsec_"


def new_secret() -> str:
    return _SECRET_PREFIX + base64.b64encode(secrets.token_bytes(32)).decode()


def webhook(parcel: Parcel) -> None:
    (delivery,) = parcel.deliveries
    data = {
        "title": delivery.title,
        "body": delivery.body,
        "url": public_link(delivery.path) or None,
        "priority": Priority(delivery.priority).name.lower(),
    }
    body = as_json({"type": delivery.topic or "test", "timestamp": delivery.created_at.isoformat(), "data": data})
    identity = "msg_" + hashlib.sha256(delivery.key.encode()).hexdigest()[:32]  # the same on every try
    seconds = str(int(time.time()))
    key = base64.b64decode(parcel.destination.secret.removeprefix(_SECRET_PREFIX))
    signature = base64.b64encode(hmac.digest(key, f"{identity}.{seconds}.".encode() + body, "sha256")).decode()
    headers = {"webhook-id": identity, "webhook-timestamp": seconds, "webhook-signature": f"v1,{signature}"}
    request = Request(parcel.destination.address, JSON_HEADERS | headers, body)
    reply = post(request, may_be_private=parcel.may_be_private)
    if not is_accepted(reply):
        raise SendError(Fault.REFUSED, f"HTTP {reply.status}")
