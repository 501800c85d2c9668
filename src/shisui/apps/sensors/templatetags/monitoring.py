from django import template

from shisui.apps.sensors.models import Channel
from shisui.apps.sensors.monitoring.marks import MARK_NAMES

register = template.Library()


@register.filter
def shown_by(value: float, channel: Channel) -> str:
    return channel.shown(value)


@register.filter
def as_sent(raw: float | None) -> str:
    return "—" if raw is None else f"{raw:.10g}"


@register.filter
def mark_name(mark: str) -> str:
    return str(MARK_NAMES[mark])
