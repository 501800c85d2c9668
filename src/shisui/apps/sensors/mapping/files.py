"""A mapping as a TOML file that a person can read, and load into another source."""

from typing import Any

import tomli_w
from django.db import transaction
from django.utils.translation import gettext as _
from pydantic import BaseModel, ConfigDict, Field, ValidationError

from shisui.apps.sensors.mapping.bindings import MAX_COLUMNS, Choice, bind
from shisui.apps.sensors.mapping.sources import has_layout, set_layout
from shisui.apps.sensors.models import Binding, DataSource, Point
from shisui.engine.errors import InputError
from shisui.engine.readings.layouts.layout import Layout, layout_of
from shisui.engine.text.toml import parse_toml

MAX_FILE_BYTES = 1 << 20


class _Column(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)

    key: str = Field(min_length=1)
    ignore: bool = False
    channel: str = ""
    quantity: str = ""
    unit: str = ""
    formula: str = ""
    site: str = ""  # these two name another point of the same enterprise
    point: str = ""


class _Mapping(BaseModel):
    model_config = ConfigDict(extra="forbid")

    layout: Layout | None = None
    column: list[_Column] = Field(min_length=1, max_length=MAX_COLUMNS)


def dump(source: DataSource) -> str:
    parts = []
    if source.layout:
        layout = {name: value for name, value in source.layout.items() if value is not None}
        parts.append(tomli_w.dumps({"layout": layout}))
    for binding in source.bindings.select_related("channel__point__site"):
        parts.append("[[column]]\n" + tomli_w.dumps(_entry(binding, source)))
    return "\n".join(parts)


def _entry(binding: Binding, source: DataSource) -> dict[str, Any]:
    channel = binding.channel
    if not channel:
        return {"key": binding.key, "ignore": True}
    entry = {"key": binding.key, "channel": channel.name, "quantity": channel.quantity}
    entry |= {"unit": binding.unit, "formula": binding.formula}
    if channel.point_id != source.point_id:
        entry |= {"site": channel.point.site.name, "point": channel.point.name}
    return {name: value for name, value in entry.items() if value}


def load(source: DataSource, content: bytes, **stated: Any) -> None:
    """`stated` overrides its layout. A faulty file raises `InputError` and changes nothing. Stored readings stay."""
    mapping = _parsed(content)
    choices: dict[str, Choice] = {}
    for column in mapping.column:
        if column.key in choices:
            raise InputError(_("The column {key} is listed twice."), key=column.key[:50])
        choices[column.key] = _choice(column, source)
    _refuse_new_shared_channels(list(choices.values()))
    takes_layout = has_layout(source)
    if takes_layout and not mapping.layout and source.layout is None:
        raise InputError(_("This source reads tables, so the file needs a [layout] section."))
    with transaction.atomic():
        bind(source, list(choices.values()))
        if takes_layout and (mapping.layout or stated):
            layout = mapping.layout.model_dump(mode="json") if mapping.layout else source.layout
            set_layout(source, layout_of({**(layout or {}), **stated}).model_dump(mode="json"))


def _refuse_new_shared_channels(choices: list[Choice]) -> None:
    """A channel that exists may have two keys, when a column was renamed. A new one with two is a slip."""
    users: dict[tuple[int | None, str], str] = {}
    for choice in choices:
        other = users.setdefault((choice.point_id, choice.name), choice.key)
        if choice.quantity and not choice.channel_id and other != choice.key:
            message = _("The columns {first} and {second} name the same new channel.")
            raise InputError(message, first=other[:50], second=choice.key[:50])


def _parsed(content: bytes) -> _Mapping:
    if len(content) > MAX_FILE_BYTES:
        raise InputError(_("The file is over 1 MB."))
    try:
        return _Mapping.model_validate(parse_toml(content))
    except ValidationError as error:
        fault = error.errors()[0]
        if isinstance(cause := fault.get("ctx", {}).get("error"), InputError):
            raise cause from error
        place = " ".join(str(part + 1 if isinstance(part, int) else part) for part in fault["loc"])[:100]
        messages = {
            "missing": _("The mapping lacks “{place}”."),
            "extra_forbidden": _("A mapping has no setting “{place}”."),
        }
        message = messages.get(fault["type"], _("The mapping's “{place}” cannot be used: {cause}"))
        raise InputError(message, place=place, cause=fault["msg"]) from error
    except ValueError as error:
        raise InputError(_("The file is not valid TOML: %(cause)s") % {"cause": error}) from error


def _choice(column: _Column, source: DataSource) -> Choice:
    if column.ignore:
        return Choice(column.key)
    if not column.quantity:
        raise InputError(_("The column {key} needs a quantity, or ignore = true."), key=column.key[:50])
    point = _point(column, source) if column.site or column.point else source.point
    name = column.channel.strip() or column.key
    found = point.channels.filter(name=name.replace("\0", ""), quantity=column.quantity.replace("\0", "")).first()
    choice = Choice(column.key, column.quantity, name, None, column.unit, column.formula, point.pk)
    return choice.into(found) if found else choice


def _point(column: _Column, source: DataSource) -> Point:
    wanted = (column.site or source.point.site.name, column.point)
    points = Point.objects.filter(site__enterprise=source.point.site.enterprise_id).select_related("site")
    found = [point for point in points if (point.site.name, point.name) == wanted]
    if len(found) != 1:
        raise InputError(_("The enterprise needs exactly one point called {name}."), name=" · ".join(wanted)[:200])
    return found[0]
