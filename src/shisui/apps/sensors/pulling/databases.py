import csv
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from django import forms
from django.conf import settings
from django.utils.translation import gettext_lazy as _

from shisui.apps.sensors.connectors import Connector, OptionsForm
from shisui.apps.sensors.models import DataSource
from shisui.apps.sensors.pulling.forms import secret_field, username_field
from shisui.apps.sensors.pulling.progress import cursor_of, report, save_cursor
from shisui.apps.sensors.storage.tally import Tally
from shisui.engine.federate.services import Kind, Setup

SAMPLE_ROWS = 1000


class DatabaseForm(OptionsForm):
    system = forms.ChoiceField(
        label=_("Database system"),
        choices=[("mysql", "MySQL / MariaDB"), ("postgresql", "PostgreSQL"), ("sqlite", "SQLite")],
    )
    host = forms.CharField(
        label=_("Database server"), max_length=500, help_text=_("For SQLite, the file's path on Shisui's server.")
    )
    port = forms.IntegerField(label=_("Port"), min_value=1, max_value=65535, required=False)
    database = forms.CharField(label=_("Database name"), max_length=100, required=False)
    username = username_field()
    secret = secret_field()
    table = forms.CharField(label=_("Table or view"), max_length=200)
    column = forms.CharField(
        label=_("Growing column"),
        max_length=100,
        required=False,
        help_text=_("A row number or a time, by which new rows are found. Left empty, the table's own row number."),
    )

    def clean(self) -> dict[str, Any]:
        if self.cleaned_data.get("system") != Kind.SQLITE:
            for name in ("database", "username"):
                if self.cleaned_data.get(name) == "":
                    self.add_error(name, self.fields[name].error_messages["required"])
        return self.cleaned_data


def _setup(source: DataSource) -> Setup:
    options = source.options
    return Setup(
        Kind(options["system"]),
        options["host"],
        options.get("port"),
        options.get("database", ""),
        options.get("username", ""),
        source.secret,
        records=options["table"],
        key_field=options.get("column", ""),
        own_folder=settings.DATA_DIR,
    )


def _poll(source: DataSource) -> None:
    from shisui.apps.sensors.storage.intake import take, text_keys
    from shisui.engine.readings.batch import Fault
    from shisui.engine.readings.layouts.layout import Layout
    from shisui.engine.readings.layouts.rows import batch_of_rows
    from shisui.engine.readings.pulling.tables import Mark, opened_table

    cursor, tally = cursor_of(source), Tally()
    layout, as_text = Layout.model_validate(source.layout), text_keys(source)
    try:
        with opened_table(_setup(source)) as table:
            for rows, mark in table.new_rows(Mark(*cursor.get("mark", ()))):
                taken = take(source, batch_of_rows(table.headings, rows, layout, as_text=as_text))
                taken.faults = [Fault(line and table.number_of(rows[line - 1]), why) for line, why in taken.faults]
                tally += taken
                save_cursor(source, mark=mark)
    finally:
        if tally != Tally():
            report(source, source.options["table"], tally, is_first=not cursor)


@contextmanager
def _sample(source: DataSource) -> Iterator[Path]:
    from shisui.engine.readings.layouts.rows import value_text
    from shisui.engine.readings.pulling.tables import opened_table

    with opened_table(_setup(source)) as table:
        rows = [table.headings, *table.first_rows(SAMPLE_ROWS)]
    with TemporaryDirectory() as folder:
        path = Path(folder) / "rows.csv"
        with path.open("w", encoding="utf-8-sig", newline="") as file:
            csv.writer(file).writerows(map(value_text, row) for row in rows)
        yield path


CONNECTOR = Connector(DatabaseForm, is_for_administrators=True, poll=_poll, sample=_sample)
