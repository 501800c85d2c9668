from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from django import forms
from django.conf import settings
from django.db import transaction
from django.utils.translation import gettext_lazy as _

from shisui.apps.sensors.connectors import Connector, OptionsForm
from shisui.apps.sensors.models import DataSource
from shisui.apps.sensors.pulling.forms import as_form_error, secret_field, username_field
from shisui.engine.readings.pulling.copies import Copies
from shisui.engine.readings.pulling.ftp import ftp_shelf
from shisui.engine.readings.pulling.http import WebFile
from shisui.engine.readings.pulling.remotes import Remote, parse_remote
from shisui.engine.readings.pulling.shelves import Shelf
from shisui.engine.web.urls import origin_of


class AddressForm(OptionsForm):
    url = forms.CharField(
        label=_("File address"),
        max_length=1000,
        help_text=_("Such as https://example.com/today.csv. FTP and SFTP may name a folder or a pattern like *.csv."),
    )
    username = username_field()
    secret = secret_field()
    host_key = forms.RegexField(
        r"^SHA256:[A-Za-z0-9+/]{43}$",
        label=_("The SFTP server's fingerprint"),
        required=False,
        strip=True,
        help_text=_("Filled in at first contact. Clear it only when you know that the server's key was changed."),
    )

    def clean_url(self) -> str:
        with as_form_error():
            return parse_remote(self.cleaned_data["url"])

    def apply(self) -> None:
        before, now = self.source.options, self.cleaned_data
        if origin_of(before.get("url", "")) != origin_of(now["url"]) and now["host_key"] == before.get("host_key"):
            now["host_key"] = ""  # it was the other server's
        super().apply()


def _shelf(source: DataSource, copies: Copies) -> AbstractContextManager[Shelf]:
    options = source.options
    remote = Remote(options["url"], options.get("username", ""), source.secret, source.is_trusted)
    if remote.scheme == "sftp":
        from shisui.engine.readings.pulling.sftp import sftp_shelf

        return sftp_shelf(remote, copies, options.get("host_key", ""), partial(_remember_key, source))
    return ftp_shelf(remote, copies) if remote.scheme == "ftp" else nullcontext(WebFile(remote, copies))


@transaction.atomic
def _remember_key(source: DataSource, key: str) -> None:
    saved = DataSource.objects.filter(pk=source.pk).first()
    if saved and saved.options == source.options:  # unless it was edited meanwhile
        DataSource.objects.filter(pk=source.pk).update(options=source.options | {"host_key": key})
    source.options["host_key"] = key


def _poll(source: DataSource) -> None:
    from shisui.apps.sensors.pulling.files import read_shelf

    copies = Copies(settings.DATA_DIR / "sensor-copies", f"{source.pk} {source.options['url']}")
    copies.drop_unused()
    with _shelf(source, copies) as shelf:
        read_shelf(source, shelf)


@contextmanager
def _sample(source: DataSource) -> Iterator[Path]:
    from shisui.apps.sensors.pulling.files import sample_of

    with TemporaryDirectory() as folder, _shelf(source, Copies(Path(folder), "")) as shelf, sample_of(shelf) as path:
        yield path


CONNECTOR = Connector(AddressForm, poll=_poll, sample=_sample)
