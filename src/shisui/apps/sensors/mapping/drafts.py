"""Starting a draft, finding the source that its file belongs to, and confirming it."""

import hashlib
from dataclasses import asdict, replace
from pathlib import Path, PurePath
from typing import IO

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from shisui.apps.accounts import audit
from shisui.apps.accounts.models import User
from shisui.apps.sensors.connectors import connector_of
from shisui.apps.sensors.mapping import kept
from shisui.apps.sensors.mapping.bindings import bind, saved_choices, settle_doubts
from shisui.apps.sensors.mapping.following import follow
from shisui.apps.sensors.mapping.refitting import proposal_for
from shisui.apps.sensors.mapping.sheet import Sheet
from shisui.apps.sensors.mapping.sources import change_times_from_now, correct_times, set_layout
from shisui.apps.sensors.models import Correction, DataSource, Draft, Point, Upload
from shisui.apps.sensors.storage.correcting import finish_soon
from shisui.apps.sensors.visibility import sources_for
from shisui.engine.errors import InputError

MAX_MATCHES = 50


def start_upload(person: User, content: IO[bytes], name: str) -> Draft:
    file = kept.keep(content, name)
    return _start(person, file=file, name=name[:255], signature=_signature(kept.path_of(file)))


def start_change(person: User, source: DataSource, *, with_sample: bool) -> Draft:
    """Raises `InputError` when the source gives no sample."""
    file = name = ""
    if with_sample and (sample := connector_of(source.kind).sample):
        with sample(source) as path, path.open("rb") as content:
            file, name = kept.keep(content, path.name), source.name
    return _start(person, source=source, point=source.point, file=file, name=name, layout=source.layout)


def _start(person: User, **fields: object) -> Draft:
    for old in Draft.objects.filter(person=person).order_by("-touched_at")[kept.MAX_DRAFTS - 1 :]:
        kept.discard(old)
    return Draft.objects.create(person=person, **fields)


def _signature(path: Path) -> str:
    try:
        return hashlib.sha256(repr(sorted(proposal_for(path, None, {}).headings)).encode()).hexdigest()
    except InputError:
        return ""  # the mapping page gives the cause, and lets the person state the layout


def matches(draft: Draft) -> QuerySet[DataSource]:
    """The sources whose last file had the same headings."""
    found = sources_for(draft.person).filter(kind=DataSource.Kind.UPLOAD, signature=draft.signature)
    return found.exclude(signature="").select_related("point__site__enterprise")


def send_to_source(draft: Draft, source: DataSource) -> None:
    draft.source, draft.point, draft.layout = source, source.point, source.layout
    draft.stated, draft.columns, draft.settled = {}, {}, []
    draft.save()


def send_to_point(draft: Draft, point: Point) -> None:
    """Starts from the mapping of the same logger at another of the enterprise's points, with channels of its own."""
    alike = matches(draft).filter(point__site__enterprise=point.site.enterprise_id)
    if own := alike.filter(point=point).last():
        send_to_source(draft, own)
        return
    draft.source, draft.point, draft.layout = None, point, None
    draft.stated, draft.columns, draft.settled = {}, {}, []
    if model := alike.last():
        channels = {(channel.name, channel.quantity): channel.pk for channel in point.channels.all()}
        draft.layout = model.layout
        for key, choice in saved_choices(model).items():
            draft.columns[key] = asdict(replace(choice, channel_id=channels.get((choice.name, choice.quantity))))
    draft.save()


def confirm(sheet: Sheet, *, with_stored: bool = False, were_misread: bool = False) -> tuple[DataSource, Upload | None]:
    """Saves the mapping. An uploaded file then waits to be imported."""
    draft, upload = sheet.draft, None
    with transaction.atomic():
        if not Draft.objects.filter(pk=draft.pk).delete()[0]:
            raise InputError(_("This has been confirmed already."))
        name = PurePath(draft.name).stem[:100]
        source = draft.source or DataSource.objects.create(point=sheet.point, kind=DataSource.Kind.UPLOAD, name=name)
        deletions = _save_layout(sheet, source, were_misread)  # of the channels that the readings are in now
        changes = bind(source, [row.choice for row in sheet.rows])
        settle_doubts(source)
        if sheet.is_upload:
            DataSource.objects.filter(pk=source.pk).update(signature=draft.signature)
            upload = source.uploads.create(file=draft.file, name=draft.name, layout=source.layout)
        audit.record(draft.person, "sensor-source-mapping", source)
    if draft.file and not upload:
        kept.path_of(draft.file).unlink(missing_ok=True)
    finish_soon(deletions)
    follow(changes, draft.person, with_stored=with_stored)
    return source, upload


def _save_layout(sheet: Sheet, source: DataSource, were_misread: bool) -> list[Correction]:
    if not sheet.proposal:
        return []
    layout = sheet.proposal.layout.model_dump(mode="json")
    if not sheet.shifts_readings:
        set_layout(source, layout)
    elif were_misread:
        return correct_times(source, layout, sheet.draft.person)
    else:
        change_times_from_now(source, layout)
    return []
