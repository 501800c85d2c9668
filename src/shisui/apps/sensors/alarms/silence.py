"""Channels that stop. Those of one source that stop together share one alarm."""

from django.db.models import Max, Q, QuerySet

from shisui.apps.sensors.alarms import pace
from shisui.apps.sensors.alarms.turns import turn
from shisui.apps.sensors.models import Alarm, Checker, DataSource, Watch
from shisui.apps.sensors.monitoring.periods import MINUTE, moment_of

_TOGETHER = 2 * MINUTE
_CHANCE = 5 * MINUTE  # to be read, once we are back
_PAUSED_AGAIN = 10 * MINUTE
_SOURCES_A_CHECK = 50


def raise_silences(progress: Checker, now: int) -> None:
    _withdraw_those_of_stopped_sources(now)
    due = Watch.objects.filter(silent_at__lte=now).order_by("silent_at")
    for _ in range(_SOURCES_A_CHECK):
        if not due.exists():
            return
        with turn():
            if watch := due.first():
                _look_into(watch, progress, now)


def end_silences(alarms: QuerySet[Alarm], now: int, *, is_withdrawn: bool = False) -> None:
    """In a turn. A channel that stays silent when the others are back gets an alarm of its own, in time."""
    ids = list(alarms.filter(ended_at=None).values_list("pk", flat=True))
    Alarm.objects.filter(pk__in=ids).update(ended_at=moment_of(now), due_at=moment_of(now), is_withdrawn=is_withdrawn)
    Watch.objects.filter(silence__in=ids).update(silence=None, heard_at=now, due_at=now)


def _withdraw_those_of_stopped_sources(now: int) -> None:
    stopped = Alarm.objects.filter(Q(source=None) | Q(source__paused=True), kind=Alarm.Kind.SILENCE, ended_at=None)
    if stopped.exists():
        with turn():
            end_silences(stopped, now, is_withdrawn=True)


def _look_into(watch: Watch, progress: Checker, now: int) -> None:
    feeding = DataSource.objects.filter(bindings__channel=watch.pk).order_by("paused", "pk")
    source = feeding.exclude(kind=DataSource.Kind.UPLOAD).first()
    if source is None:
        _uploaded_only(now).update(heard_at=None, silent_at=None)
        return
    fed = Watch.objects.filter(channel__in=source.bindings.values("channel"))
    quiet = fed.filter(silent_at__lte=now + _TOGETHER)
    if source.paused:  # it is looked at again, since it may be resumed and stay dead
        others = DataSource.objects.filter(paused=False).exclude(kind=DataSource.Kind.UPLOAD)
        quiet.exclude(channel__bindings__source__in=others).update(heard_at=now, silent_at=now + _PAUSED_AGAIN)
        return
    times = {each.pk: _excused_until(each, source, progress) for each in quiet}
    silent = [pk for pk, time in times.items() if time <= now + _TOGETHER] if times[watch.pk] <= now else []
    for time in {time for pk, time in times.items() if pk not in silent and time > now}:
        fed.filter(pk__in=[pk for pk in times if times[pk] == time and pk not in silent]).update(silent_at=time)
    if silent:
        _raise(source, fed, sorted(silent), now)


def _uploaded_only(now: int) -> QuerySet[Watch]:
    live = DataSource.objects.exclude(kind=DataSource.Kind.UPLOAD)
    due = Watch.objects.filter(silent_at__lte=now).order_by("silent_at").exclude(channel__bindings__source__in=live)
    return Watch.objects.filter(pk__in=list(due.values_list("pk", flat=True)[:500]))


def _excused_until(watch: Watch, source: DataSource, progress: Checker) -> int:
    """A source is not silent between our own visits to it, nor for what it could not deliver while we were down."""
    is_polled = source.kind not in (DataSource.Kind.PUSH, DataSource.Kind.MQTT)
    interval = source.interval_seconds * 1000 if is_polled else 0
    gap = pace.usual_gap(watch)
    after_our_absence = progress.resumed_at + _CHANCE + (gap if progress.resumed_at - progress.stopped_at > gap else 0)
    intervals = 1.5 if watch.silence_minutes else pace.GAPS_ALLOWED
    return max(watch.silent_at or 0, after_our_absence, (watch.heard_at or 0) + int(intervals * interval))


def _raise(source: DataSource, fed: QuerySet[Watch], silent: list[int], now: int) -> None:
    """A slower channel joins its source's alarm only if all have been quiet since. Else it is news."""
    last_heard = moment_of(fed.aggregate(last=Max("heard_at"))["last"])
    alarm = source.alarms.filter(ended_at=None, raised_at__gt=last_heard).first()
    if alarm is None:
        began = moment_of(fed.filter(pk__in=silent).aggregate(last=Max("heard_at"))["last"])
        alarm = source.alarms.create(
            kind=Alarm.Kind.SILENCE, channel_id=silent[0], began_at=began, raised_at=moment_of(now)
        )
    alarm.channels.add(*silent)
    Alarm.objects.filter(pk=alarm.pk).update(channel_count=alarm.channels.count(), due_at=moment_of(now))
    fed.filter(pk__in=silent).update(silence=alarm, silent_at=None)
