from itertools import count

from shisui.apps.sensors.models import Channel, Point
from shisui.engine.readings.measures import QUANTITIES

_LONGEST_NAME = 100


def channel_for(point: Point, name: str, quantity: str) -> Channel:
    """The point's channel of that name and quantity, else a new one with the quantity's range and a free name."""
    measure = QUANTITIES[quantity]
    name = name.replace("\0", "").strip() or measure.name
    defaults = {"quantity": quantity, "low": measure.low, "high": measure.high}
    endings = (f" ({number})" if number > 1 else "" for number in count(1))
    channels = (
        point.channels.get_or_create(name=name[: _LONGEST_NAME - len(ending)] + ending, defaults=defaults)[0]
        for ending in endings
    )
    return next(channel for channel in channels if channel.quantity == quantity)
