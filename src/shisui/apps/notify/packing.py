"""Fits a destination's waiting messages into its next request."""

from django.utils.text import Truncator

from shisui.apps.branding.current import public_link
from shisui.apps.notify.models import Delivery, Kind

_SMS_BODY_CHARACTERS = 60  # the rest is in the inbox
_BETWEEN_MESSAGES = "\n\n"
_MOST_FAILURES_TO_MERGE = 1  # after more, a message goes alone, in case it is the one that the service dislikes
# Robots read @all, <@someone> and <at user_id="all"> as mentions, even in plain text.
_NO_MENTIONS = str.maketrans("@<", "＠＜")


def pack(waiting: list[Delivery], kind: str, most_bytes: int | None) -> tuple[list[Delivery], str, bool]:
    """The deliveries that fit, their text, and whether that is the end of it."""
    first = waiting[0]
    text = _text(first, kind)[first.sent_characters :]
    if most_bytes is None:
        return [first], text, True
    if len(text.encode()) > most_bytes:
        return [first], _first_part(text, most_bytes), False
    packed = [first]
    for delivery in waiting[1:]:
        longer = text + _BETWEEN_MESSAGES + _text(delivery, kind)[delivery.sent_characters :]
        if len(longer.encode()) > most_bytes or max(first.failures, delivery.failures) > _MOST_FAILURES_TO_MERGE:
            break
        packed.append(delivery)
        text = longer
    return packed, text, True


def _text(delivery: Delivery, kind: str) -> str:
    body = Truncator(delivery.body).chars(_SMS_BODY_CHARACTERS) if kind == Kind.SMS else delivery.body
    words = f"{delivery.title}\n{body}".strip()
    if kind in (Kind.WECOM, Kind.DINGTALK, Kind.FEISHU):
        words = words.translate(_NO_MENTIONS)
    return f"{words}\n{public_link(delivery.path).replace('@', '%40')}".strip()


def _first_part(text: str, most_bytes: int) -> str:
    part = text.encode()[:most_bytes].decode(errors="ignore")
    line_end = part.rfind("\n", len(part) // 2)
    return part[: line_end + 1] or part
