"""Corrections, in the order they were asked for. Short ones are done at once, and the worker finishes the rest.

Call these outside a transaction: the readings may be in another database, which a rollback would not reach.
"""

import time
from collections.abc import Sequence
from datetime import timedelta
from importlib import import_module

from django.db import transaction
from django.db.models import F, Q, QuerySet
from django.utils import timezone

from shisui.apps.accounts.models import User
from shisui.apps.sensors.models import Binding, Channel, Correction, DataSource, Polling
from shisui.apps.sensors.storage.database import END_OF_TIME
from shisui.apps.sensors.storage.queries import has_readings
from shisui.engine.errors import InputError

_LEASE = timedelta(seconds=90)
_SECONDS_AT_ONCE = 0.06
_LOOK_SECONDS = 0.2


def exclude(channel: Channel, start: int, end: int, reason: str = "", person: User | None = None) -> Correction:
    return _begin(channel=channel, kind=Correction.Kind.EXCLUDE, start=start, end=end, reason=reason, person=person)


def restore(channel: Channel, start: int, end: int, reason: str = "", person: User | None = None) -> Correction:
    return _begin(channel=channel, kind=Correction.Kind.RESTORE, start=start, end=end, reason=reason, person=person)


def recompute(binding: Binding, start: int, end: int, reason: str = "", person: User | None = None) -> Correction:
    """By the formula and unit that the binding has now, whether saved or not."""
    fields = {"start": start, "end": end, "reason": reason, "person": person}
    return _begin(channel=binding.channel, kind=Correction.Kind.RECOMPUTE, **fields, **_conversion_of(binding))


def range_changed(channel: Channel, person: User | None = None) -> None:
    if has_readings(channel.pk):
        _begin(channel=channel, kind=Correction.Kind.RECHECK, start=0, end=END_OF_TIME, person=person)


def rebound(binding: Binding, old_channel_id: int, person: User | None = None) -> None:
    """Moves a saved binding's readings to its channel and recomputes them all. Those of an ignored key stay."""
    if binding.channel_id is None:
        return
    if binding.channel_id == old_channel_id:
        recompute(binding, 0, END_OF_TIME, person=person)
    else:
        fields = {"start": 0, "end": END_OF_TIME, "target": binding.channel, "person": person}
        _begin(channel_id=old_channel_id, kind=Correction.Kind.MOVE, **fields, **_conversion_of(binding))


def plan_deletion(source: DataSource, start: int, end: int, person: User | None = None) -> list[Correction]:
    """Only writes rows, so it may be called in a transaction. The source is not read until they are done."""
    fields = {"kind": Correction.Kind.DELETE, "start": start, "end": end, "person": person}
    return Correction.objects.bulk_create(
        Correction(channel_id=binding.channel_id, binding=binding, **fields)
        for binding in source.bindings.all()
        if binding.channel_id
    )


def being_emptied() -> QuerySet[DataSource]:
    pending = Correction.objects.filter(kind=Correction.Kind.DELETE, due_at__isnull=False, binding__isnull=False)
    return DataSource.objects.filter(pk__in=pending.values("binding__source"))


def finish_emptying(source: DataSource) -> None:
    """Or waits for the worker that has begun to."""
    while being_emptied().filter(pk=source.pk).exists():
        finish_pending()
        time.sleep(_LOOK_SECONDS)


def finish_soon(corrections: Sequence[Correction]) -> bool:
    """True if they were short enough to be done at once."""
    from shisui.apps.sensors.storage.tasks import finish_corrections

    import_module("shisui.apps.sensors.storage.rewriting")  # slow the first time, which must not use up the turn
    deadline = time.monotonic() + _SECONDS_AT_ONCE
    for correction in corrections:
        if (left := deadline - time.monotonic()) > 0:
            _work_on(correction.pk, left)
    if Correction.objects.filter(pk__in=[each.pk for each in corrections], due_at__isnull=False).exists():
        transaction.on_commit(lambda: finish_corrections(), robust=True)
        return False
    return True


def finish_pending() -> None:
    """Takes turns, so that one farm's long correction does not hold up another's."""
    while sum(_work_on(pk, seconds=5) for pk in _due()):
        pass


def _due() -> list[int]:
    return list(Correction.objects.filter(due_at__lte=timezone.now()).order_by("pk").values_list("pk", flat=True))


def _conversion_of(binding: Binding) -> dict[str, object]:
    return {"binding": binding, "formula": binding.formula, "unit": binding.unit}


def _begin(**fields: object) -> Correction:
    correction = Correction.objects.create(**fields)
    finish_soon([correction])
    correction.refresh_from_db()
    return correction


def _work_on(pk: int, seconds: float) -> bool:
    from shisui.apps.sensors.storage.rewriting import step

    row, lease = Correction.objects.filter(pk=pk), timezone.now() + _LEASE
    if _must_wait(row.first()) or not row.filter(due_at__lte=timezone.now()).update(due_at=lease):
        return False
    row, deadline = row.filter(due_at=lease), time.monotonic() + seconds
    while correction := row.select_related("channel", "target").first():
        try:
            done = step(correction)
        except InputError as error:
            row.update(due_at=None, fault=str(error))
            break
        due_at = None if done.until >= correction.end else timezone.now() if time.monotonic() > deadline else lease
        counts = {"affected": F("affected") + done.affected, "failed": F("failed") + done.failed}
        row.update(done_until=done.until, due_at=due_at, **counts)
    return True


def _must_wait(correction: Correction | None) -> bool:
    if correction is None:
        return True
    being_read = Polling.objects.filter(source__bindings=correction.binding_id, leased_until__gt=timezone.now())
    if correction.kind == Correction.Kind.DELETE and being_read.exists():  # perhaps still by the old layout
        return True
    channels = {correction.channel_id, correction.target_id} - {None}
    earlier = Correction.objects.filter(pk__lt=correction.pk, due_at__isnull=False)
    return earlier.filter(Q(channel__in=channels) | Q(target__in=channels)).exists()
