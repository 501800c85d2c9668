"""The worker's round: only the channels that have new readings or whose time has come."""

import json
import logging
from collections import defaultdict
from contextlib import AbstractContextManager, suppress
from operator import attrgetter

from shisui.apps.accounts.background import in_background
from shisui.apps.catalog.rows import insert
from shisui.apps.sensors.alarms.examining import Finding, examine
from shisui.apps.sensors.alarms.judging import Ended
from shisui.apps.sensors.alarms.silence import end_silences, raise_silences
from shisui.apps.sensors.alarms.telling import tell_due
from shisui.apps.sensors.alarms.turns import OvertakenError, checker, turn
from shisui.apps.sensors.models import Alarm, Channel, Checker, Rule, Watch
from shisui.apps.sensors.monitoring.periods import MINUTE, moment_of
from shisui.apps.sensors.monitoring.periods import now as now_ms
from shisui.apps.sensors.storage.queries import changed_since, latest
from shisui.apps.sources.batches import batched

_EVERY_SECONDS = 2
_CHANNELS_A_TURN = 300
_ABSENCE = MINUTE
_JUDGED = ("newest", "seen_at", "ahead", "gaps", "runs", "due_at", "heard_at", "silent_at")
_judged = attrgetter(*_JUDGED)
_UPSERT = "ON CONFLICT (channel_id) DO UPDATE SET " + ", ".join(f"{name} = excluded.{name}" for name in _JUDGED)
logger = logging.getLogger(__name__)


def checking_in_background() -> AbstractContextManager[None]:
    return in_background(check, _EVERY_SECONDS)


def check() -> None:
    """The mark moves last, so a round that is cut short is done again, and then changes nothing twice."""
    now, progress = now_ms(), checker()
    if progress.checked_at and now - progress.checked_at > _ABSENCE:
        progress.stopped_at, progress.resumed_at = progress.checked_at, now
    changed, mark = changed_since(progress.mark)
    due = Watch.objects.filter(due_at__lte=now).values_list("pk", flat=True)
    checked_at = progress.checked_at or now
    ids = sorted({*changed, *due})
    done = [_check_some(some, checked_at) for some in batched(ids, _CHANNELS_A_TURN)]
    tell_due()
    raise_silences(progress, now)
    tell_due()
    if mark != progress.mark or now - progress.checked_at > _ABSENCE / 4:
        absence = {"stopped_at": progress.stopped_at, "resumed_at": progress.resumed_at}
        Checker.objects.update(mark=mark if all(done) else progress.mark, checked_at=now_ms(), **absence)


def _check_some(ids: list[int], checked_at: int) -> bool:
    """A fault in some channels must not silence the alarms of the rest."""
    try:
        while True:
            with suppress(OvertakenError):
                _judge(ids, checked_at)
                return True
    except Exception:
        logger.exception("Channels %s to %s could not be checked for alarms", ids[0], ids[-1])
        return False


def _judge(ids: list[int], checked_at: int) -> None:
    version, now = checker().version, now_ms()
    watches, rules, newest = _watches(ids), _rules(ids), latest(ids)
    findings, altered, back = [], [], set()
    for watch in watches:
        before, heard_at = _judged(watch), watch.heard_at
        if watch.pk in newest:
            findings += examine(watch, rules[watch.pk], newest[watch.pk], now, checked_at)
        else:
            watch.due_at = None
        if before != _judged(watch):
            altered.append(watch)
        if watch.silence_id and watch.heard_at != heard_at:
            back.add(watch.silence_id)
    if altered:
        with turn(version):
            _save(altered)
            if back:
                end_silences(Alarm.objects.filter(pk__in=back), now)
            for finding in findings:
                _record(finding, now)


def _watches(ids: list[int]) -> list[Watch]:
    watches = list(Watch.objects.filter(pk__in=ids))
    unwatched = Channel.objects.filter(pk__in=set(ids) - {watch.pk for watch in watches})
    return watches + [Watch(channel_id=pk) for pk in unwatched.values_list("pk", flat=True)]


def _rules(ids: list[int]) -> defaultdict[int, list[Rule]]:
    rules = defaultdict(list)
    for rule in Rule.objects.filter(channel__in=ids):
        rules[rule.channel_id].append(rule)
    return rules


def _save(watches: list[Watch]) -> None:
    """In plain SQL, since `bulk_create` would take half of the round."""
    rows = [
        [watch.pk, *(json.dumps(value) if isinstance(value, list | dict) else value for value in _judged(watch))]
        for watch in watches
    ]
    insert(Watch, ", ".join(("channel_id", *_JUDGED)), rows, _UPSERT)


def _record(finding: Finding, now: int) -> None:
    channel, rule, event = finding
    subject = {"channel_id": channel, "rule": rule, "kind": Alarm.Kind.LIMIT if rule else Alarm.Kind.PROBE}
    if isinstance(event, Ended):
        Alarm.objects.filter(ended_at=None, **subject).update(ended_at=moment_of(event.time), due_at=moment_of(now))
        return
    facts = {"value": event.value, "limit": event.limit} if rule else {}
    alarm = Alarm.objects.create(
        began_at=moment_of(event.began), raised_at=moment_of(now), due_at=moment_of(now), **subject, **facts
    )
    Alarm.channels.through.objects.create(alarm=alarm, channel_id=channel)
