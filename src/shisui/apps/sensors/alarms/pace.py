"""How often a channel delivers, and so how long it may be quiet."""

from statistics import median_high

from shisui.apps.sensors.models import Watch
from shisui.apps.sensors.monitoring.periods import HOUR, MINUTE

GAPS_ALLOWED = 2.5  # one lost reading is no alarm, and two are
_LEAST_ALLOWANCE = 10 * MINUTE
_UNKNOWN_ALLOWANCE = 2 * HOUR
_GAPS_KEPT = 6
_GAPS_OF_A_LIVE_CHANNEL = 3


def usual_gap(watch: Watch) -> int:
    """0 until it has delivered twice."""
    return int(median_high(watch.gaps)) if watch.gaps else 0


def allowance(watch: Watch) -> int:
    return max(_LEAST_ALLOWANCE, int(GAPS_ALLOWED * usual_gap(watch))) if watch.gaps else _UNKNOWN_ALLOWANCE


def current_for(watch: Watch) -> int:
    """The age up to which a reading speaks of the present."""
    return max(HOUR, allowance(watch))


def silent_at(watch: Watch) -> int | None:
    if watch.heard_at is None or watch.silence_id or watch.silence_minutes == 0:
        return None
    return watch.heard_at + (watch.silence_minutes * MINUTE if watch.silence_minutes else allowance(watch))


def note_delivery(watch: Watch, newest: int, now: int) -> None:
    advance = newest - watch.newest
    if watch.newest and now - watch.seen_at >= advance / 2:  # else it is catching up, which says nothing of its pace
        watch.gaps = [*watch.gaps, advance][-_GAPS_KEPT:]
    watch.newest, watch.seen_at = newest, now


def is_live(watch: Watch) -> bool:
    return len(watch.gaps) >= _GAPS_OF_A_LIVE_CHANNEL
