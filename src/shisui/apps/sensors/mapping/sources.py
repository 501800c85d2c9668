"""Who may change a source, and what a change entails."""

from typing import Any

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from shisui.apps.accounts.access import ADMINISTRATORS
from shisui.apps.accounts.models import User
from shisui.apps.sensors.connectors import OptionsForm, connector_of
from shisui.apps.sensors.mapping.retiming import shifts_stored_readings
from shisui.apps.sensors.models import Correction, DataSource, Draft, Upload
from shisui.apps.sensors.pulling.progress import cursor_of, is_pinned, save_cursor
from shisui.apps.sensors.storage.correcting import plan_deletion
from shisui.apps.sensors.storage.database import END_OF_TIME
from shisui.apps.sensors.storage.queries import source_has_readings, span
from shisui.engine.errors import InputError

_HOST_OPTIONS = ("host", "port", "tls")


def may_change(person: User, kind: str) -> bool:
    return ADMINISTRATORS.admits(person) or not connector_of(kind).is_for_administrators


def has_layout(source: DataSource) -> bool:
    return source.kind == DataSource.Kind.UPLOAD or connector_of(source.kind).sample is not None


def set_layout(source: DataSource, layout: dict[str, Any]) -> None:
    """Refuses one that would store the same rows again at other times, beside the readings that they gave."""
    if shifts_stored_readings(source, layout):
        raise InputError(
            _(
                "This changes how times are read, and the source has stored readings. Change the mapping on its "
                "page, which asks what becomes of them, or use another source."
            )
        )
    if _keeps_its_place(source):
        source.layout = layout
        source.save(update_fields=["layout"])
    else:
        _start_again(source, layout)


def correct_times(source: DataSource, layout: dict[str, Any], person: User) -> list[Correction]:
    """The stored readings were misread, so they go, and the source is read from its start."""
    source.uploads.filter(result=None).delete()
    _start_again(source, layout)
    return plan_deletion(source, 0, END_OF_TIME, person)


def change_times_from_now(source: DataSource, layout: dict[str, Any]) -> None:
    """The device's clock was changed, so what has been read is not read again, now or after a later edit."""
    cursor = cursor_of(source)
    source.layout = layout
    source.save(update_fields=["layout"])
    if cursor.pop("settings", None):
        save_cursor(source, **cursor | {"pinned": True})


def _keeps_its_place(source: DataSource) -> bool:
    return is_pinned(source) and source_has_readings(source)


def _start_again(source: DataSource, layout: dict[str, Any]) -> None:
    if layout != source.layout:
        source.layout, source.cursor = layout, {}  # rows that the old layout refused get another chance
        source.save(update_fields=["layout", "cursor"])


def accepts(form: OptionsForm) -> bool:
    """Judges an enterprise's options without what an administrator gave, which may open other farms' data too."""
    if form.source.is_trusted and not ADMINISTRATORS.admits(form.person):
        form.source.is_trusted, form.source.secret = False, ""
    return form.is_valid()


def save_options(form: OptionsForm) -> None:
    source = form.source
    options = source.options
    form.apply()
    source.is_trusted = ADMINISTRATORS.admits(form.person)
    if source.options != options and not _keeps_its_place(source):
        source.cursor = {}
    if _host(source.options) != _host(options):
        source.secret = form.cleaned_data.get("secret", "")
    source.fault, source.due_at = "", timezone.now()
    source.save()


def _host(options: dict[str, Any]) -> list[object]:
    """All that decides who is sent the secret."""
    origins = [value.split("/")[:3] for value in options.values() if isinstance(value, str) and "://" in value]
    return [*map(options.get, _HOST_OPTIONS), *sorted(origins)]


def set_paused(source: DataSource, paused: bool) -> None:
    source.paused = paused
    source.save(update_fields=["paused"])


@transaction.atomic
def remove(source: DataSource) -> None:
    """One that has given readings stays, out of sight, because they are recomputed through its bindings."""
    channels = source.bindings.filter(channel__isnull=False).values_list("channel", flat=True)
    if not source.read_at and not any(map(span, channels)):
        source.delete()
        return
    Upload.objects.filter(source=source, result=None).delete()
    Draft.objects.filter(source=source).delete()
    DataSource.objects.filter(pk=source.pk).update(
        removed=True, paused=True, due_at=None, options={}, secret="", token_hash="", is_trusted=False, fault=""
    )
