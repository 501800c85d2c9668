"""What each kind of source gives the pages that set it up."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from django import forms
from django.utils.module_loading import import_string

from shisui.apps.accounts.models import User
from shisui.apps.sensors.models import DataSource

_CONNECTORS = {
    DataSource.Kind.FOLDER: "pulling.folders",
    DataSource.Kind.ADDRESS: "pulling.addresses",
    DataSource.Kind.DATABASE: "pulling.databases",
    DataSource.Kind.PUSH: "live.push",
    DataSource.Kind.MQTT: "live.mqtt",
    DataSource.Kind.MODBUS: "live.modbus",
}


class OptionsForm(forms.Form):
    """The fields particular to a kind. One named `secret` is stored apart, and keeps its value when left empty."""

    def __init__(self, *args: Any, person: User, source: DataSource, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs | {"initial": source.options})
        self.person, self.source = person, source

    def apply(self) -> None:
        """Puts the valid options on the source, for the caller to save."""
        options = dict(self.cleaned_data)
        self.source.secret = options.pop("secret", "") or self.source.secret
        self.source.options = options


@dataclass(frozen=True)
class Connector:
    form: type[OptionsForm]
    is_for_administrators: bool = False
    # Reads what is new and stores it. A kind that is not polled has none. Raises `InputError` with the cause.
    poll: Callable[[DataSource], None] | None = None
    # A file as the source gives them, to propose a layout from. A kind that needs no layout has none.
    sample: Callable[[DataSource], AbstractContextManager[Path]] | None = None
    panel: str = ""  # a template for the source's page


def connector_of(kind: str) -> Connector:
    """Imported on use, since each needs a library that is slow to load."""
    if kind == DataSource.Kind.UPLOAD:
        return Connector(OptionsForm)
    connector: Connector = import_string(f"shisui.apps.sensors.{_CONNECTORS[DataSource.Kind(kind)]}.CONNECTOR")
    return connector
