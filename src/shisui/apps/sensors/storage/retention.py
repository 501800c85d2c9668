"""Deletes single readings past their rule's age, and keeps their hourly summaries."""

import time
from collections import Counter
from collections.abc import Iterable

from django.db.models import Q

from shisui.apps.sensors.models import Channel, Correction, Retention, Site
from shisui.apps.sensors.storage.database import HOUR, store
from shisui.apps.sensors.storage.queries import count

MIN_DAYS = 30  # longer than any gateway holds readings back, since a sealed hour takes no more
_ROWS_AT_ONCE = 20_000


def rule_of(site: Site) -> Retention | None:
    rules = Retention.objects.filter(Q(site=site) | Q(enterprise=site.enterprise_id))
    return max(rules, key=lambda rule: rule.site_id is not None, default=None)


def cutoff(days: int) -> int:
    return (int(time.time() * 1000) // HOUR - 24 * days) * HOUR


def estimate(rule: Retention) -> int:
    """How many readings a rule would delete now. From the roll-ups, so hidden ones are not counted."""
    if rule.days is None:
        return 0
    sql = "SELECT coalesce(sum(count), 0) FROM reading_hours WHERE channel = ? AND time < ? AND sealed = 0"
    return sum(store().run(sql, channel, cutoff(rule.days))[0][0] for channel in _channels(rule))


def prune(*, dry_run: bool = False) -> Counter[str]:
    """Returns how many readings went, by the site or enterprise whose rule it was."""
    deleted: Counter[str] = Counter()
    for rule in Retention.objects.select_related("enterprise", "site__enterprise"):
        if rule.days is not None:
            name, before = f"{rule.site.enterprise} {rule.site}" if rule.site else str(rule), cutoff(rule.days)
            for channel in _channels(rule):
                if not _is_being_corrected(channel):
                    deleted[name] += count(channel, 0, before) if dry_run else _prune(channel, before)
    if deleted.total() and not dry_run:
        store().shrink()
    return deleted


def sealed_until(channel: int) -> int | None:
    """The end of the last hour that has only its summary left."""
    sql = f"SELECT time + {HOUR} FROM reading_hours WHERE channel = ? AND sealed = 1 ORDER BY time DESC LIMIT 1"
    return next((until for (until,) in store().run(sql, channel)), None)


def _channels(rule: Retention) -> Iterable[int]:
    if rule.site:
        channels = Channel.objects.filter(point__site=rule.site)
    else:
        channels = Channel.objects.filter(point__site__enterprise=rule.enterprise, point__site__retention=None)
    return list(channels.values_list("pk", flat=True))


def _is_being_corrected(channel: int) -> bool:
    return Correction.objects.filter(Q(channel=channel) | Q(target=channel), due_at__isnull=False).exists()


def _prune(channel: int, before: int) -> int:
    db, deleted = store(), 0
    oldest = "SELECT time FROM readings WHERE channel = ? AND time < ? ORDER BY time LIMIT 1 OFFSET ?"
    while first := db.run(oldest, channel, before, 0):
        last = db.run(oldest, channel, before, _ROWS_AT_ONCE)
        start, end = first[0][0] // HOUR * HOUR, (last[0][0] // HOUR + 1) * HOUR if last else before
        with db.writing():
            db.lock(channel)
            deleted += count(channel, start, end)
            db.run(
                "UPDATE reading_hours SET sealed = 1 WHERE channel = ? AND time >= ? AND time < ?", channel, start, end
            )
            db.run("DELETE FROM readings WHERE channel = ? AND time >= ? AND time < ?", channel, start, end)
    return deleted
