from contextlib import AbstractContextManager
from pathlib import Path
from typing import Any

from django import forms
from django.conf import settings
from django.utils.translation import gettext_lazy as _

from shisui.apps.sensors.connectors import Connector, OptionsForm
from shisui.apps.sensors.models import DataSource
from shisui.apps.sensors.pulling.forms import as_form_error
from shisui.engine.readings.pulling.folder import Folder


class FolderForm(OptionsForm):
    path = forms.CharField(label=_("Folder"), max_length=500, help_text=_("Its whole path on Shisui's server."))
    pattern = forms.CharField(
        label=_("File names"),
        max_length=200,
        required=False,
        help_text=_("Such as *.csv or house1_*.xlsx; *.mdb. Left empty, every file is read."),
    )
    subfolders = forms.BooleanField(label=_("Look in its subfolders too"), required=False)

    def clean_path(self) -> str:
        path: str = self.cleaned_data["path"].strip('"')  # Windows copies a path with quotes
        with as_form_error():
            _folder({"path": path})
        return path


def _folder(options: dict[str, Any]) -> Folder:
    pattern, subfolders = options.get("pattern") or "*", bool(options.get("subfolders"))
    return Folder(options["path"], pattern, subfolders=subfolders, own_folder=settings.DATA_DIR)


def _poll(source: DataSource) -> None:
    from shisui.apps.sensors.pulling.files import read_shelf

    read_shelf(source, _folder(source.options))


def _sample(source: DataSource) -> AbstractContextManager[Path]:
    from shisui.apps.sensors.pulling.files import sample_of

    return sample_of(_folder(source.options))


CONNECTOR = Connector(FolderForm, is_for_administrators=True, poll=_poll, sample=_sample)
