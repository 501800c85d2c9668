"""Finds or sets up the source that the command line imports into."""

from pathlib import Path
from typing import Any

from django.db import transaction

from shisui.apps.sensors.mapping import files
from shisui.apps.sensors.mapping.bindings import bind_proposed
from shisui.apps.sensors.mapping.sources import has_layout
from shisui.apps.sensors.models import DataSource, Point
from shisui.engine.errors import InputError
from shisui.engine.readings.layouts.proposing import propose


def source_for(code: str, name: str, sample: Path, mapping: bytes | None, stated: dict[str, Any]) -> DataSource:
    """With the mapping given, else the one it has, else the one proposed. A fault leaves nothing behind."""
    point = Point.objects.filter(code=code.strip()).first()
    if not point:
        raise InputError("no collection point has the code {code}; `shisui sensors list` shows them", code=code)
    name = name.strip()[:100]
    source = point.sources.filter(name=name, removed=False).first()
    source = source or DataSource(point=point, name=name, kind=DataSource.Kind.UPLOAD)
    if not has_layout(source):
        raise InputError("the source {name} does not read files; name another with --source", name=name)
    is_settled = source.layout and stated.items() <= source.layout.items()
    proposal = None if mapping is not None or is_settled else propose(sample, **stated)
    if proposal and proposal.doubts:
        doubts = " ".join(f"{doubt} To settle it, give {_fix(field)}." for field, doubt in proposal.questions.items())
        raise InputError(
            "{file} was not imported. {doubts} Or upload it at /sensors/upload/, and name that source with --source.",
            file=sample.name,
            doubts=doubts,
        )
    with transaction.atomic():
        if not source.pk:
            source.save()
        if proposal:
            bind_proposed(source, proposal)
        elif mapping is not None:
            files.load(source, mapping, **stated)
    return source


def _fix(field: str) -> str:
    return f"--{field}" if field in ("table", "zone") else f"--mapping a file with {field} under [layout]"
