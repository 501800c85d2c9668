"""What becomes of each column: proposing it, checking it and saving it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from django.db import transaction
from django.utils.translation import gettext as _

from shisui.apps.sensors.mapping.sources import set_layout
from shisui.apps.sensors.models import Binding, Channel, DataSource, Point
from shisui.apps.sensors.places.channels import channel_for
from shisui.engine.errors import InputError
from shisui.engine.readings.quantities import guess

if TYPE_CHECKING:
    from shisui.engine.readings.layouts.layout import Column, Proposal

MAX_COLUMNS = 1000
LONGEST = {"key": 200, "name": 100, "unit": 40, "formula": 200}


@dataclass(frozen=True)
class Choice:
    key: str
    quantity: str = ""  # empty for a column that is ignored
    name: str = ""
    channel_id: int | None = None  # None for a new channel
    unit: str = ""
    formula: str = ""
    point_id: int | None = None  # of a new channel, when it is not the source's own

    def into(self, channel: Channel) -> "Choice":
        return replace(self, quantity=channel.quantity, name=channel.name, channel_id=channel.pk)


@dataclass(frozen=True)
class Change:
    """A binding that now gives other values than it did."""

    binding: Binding
    old_channel_id: int
    had_made_it: bool


def saved_choices(source: DataSource) -> dict[str, Choice]:
    choices = {}
    for binding in source.bindings.select_related("channel"):
        channel = binding.channel
        choice = Choice(binding.key, unit=binding.unit, formula=binding.formula)
        choices[binding.key] = choice.into(channel) if channel else choice
    return choices


def proposed_choices(point: Point, columns: Iterable["Column"], settled: dict[str, Choice]) -> list[Choice]:
    """A column takes the point's channel of its name and quantity, but never one that another column has."""
    channels = {channel.name: channel for channel in point.channels.all()}
    taken = {choice.name for choice in settled.values()}
    choices = []
    for column in columns:
        if column.key in settled:
            choices.append(settled[column.key])
            continue
        quantity, unit, stem, is_measurement, _doubt = guess(column.heading, column.unit, point.site.kind)
        if not is_measurement:
            choices.append(Choice(column.key))
            continue
        stem = (stem or column.key)[: LONGEST["name"] - 10]
        name, number = stem, 1
        while name in taken or (name in channels and channels[name].quantity != quantity):
            number += 1
            name = f"{stem} {number}"
        taken.add(name)
        choices.append(Choice(column.key, quantity, name, channels[name].pk if name in channels else None, unit))
    return choices


def bind_proposed(source: DataSource, proposal: "Proposal") -> None:
    """Bindings that the source already has stay as they are."""
    saved = saved_choices(source)
    choices = proposed_choices(source.point, proposal.columns, saved)
    with transaction.atomic():
        set_layout(source, proposal.layout.model_dump(mode="json"))
        bind(source, choices)
        for column in proposal.columns:
            if column.key not in saved and (doubt := guess(column.heading, column.unit, source.point.site.kind).doubt):
                source.bindings.filter(key=column.key).update(doubt=str(doubt))


def doubts_of(source: DataSource) -> dict[str, str]:
    """By key, what was guessed when nobody was there to ask."""
    return dict(source.bindings.exclude(doubt="").values_list("key", "doubt"))


def settle_doubts(source: DataSource) -> None:
    source.bindings.exclude(doubt="").update(doubt="")


def check(choices: Sequence[Choice]) -> None:
    if len(choices) > MAX_COLUMNS:
        raise InputError(_("A mapping may have at most 1,000 columns."))
    for choice in choices:
        try:
            check_choice(choice)
        except InputError as error:
            raise InputError(_("Column {key}: {cause}"), key=choice.key[:50], cause=error) from error


def check_choice(choice: Choice) -> None:
    from shisui.engine.readings.conversion import conversion

    for field, longest in LONGEST.items():
        text = getattr(choice, field)
        if len(text) > longest or "\0" in text:
            raise InputError(_("{text} is not plain text of at most {most} characters."), text=text[:20], most=longest)
    if not choice.quantity:
        return
    if not choice.name:
        raise InputError(_("The channel needs a name."))
    conversion(choice.formula, choice.unit, choice.quantity)


def bind(source: DataSource, choices: Sequence[Choice]) -> list[Change]:
    """Saves all or nothing. Keys that are not among the choices keep their bindings."""
    check(choices)
    changes = []
    with transaction.atomic():
        bindings = {binding.key: binding for binding in source.bindings.all()}
        for choice in choices:
            binding = bindings.get(choice.key) or Binding(source=source, key=choice.key)
            before, had_made_it = (binding.channel_id, binding.unit, binding.formula), binding.made_channel
            after = (_channel_id(source, choice), choice.unit, choice.formula)
            if binding.pk and after == before:
                continue
            if after[0] != before[0]:
                binding.made_channel = not choice.channel_id
            binding.channel_id, binding.unit, binding.formula = after
            binding.doubt = ""
            binding.save()
            if before[0]:
                changes.append(Change(binding, before[0], had_made_it))
    return changes


def _channel_id(source: DataSource, choice: Choice) -> int | None:
    if choice.channel_id or not choice.quantity:
        return choice.channel_id
    point = Point.objects.get(pk=choice.point_id) if choice.point_id else source.point
    return channel_for(point, choice.name, choice.quantity).pk


def channels_open_to(point: Point) -> list[Channel]:
    """Those of the same enterprise, the point's own first."""
    channels = Channel.objects.filter(point__site__enterprise=point.site.enterprise_id).select_related("point__site")
    return sorted(channels, key=lambda channel: (channel.point_id != point.pk, channel.point_id, channel.pk))
