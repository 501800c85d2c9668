from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from shisui.apps.sensors.pulling.forms import as_form_error
from shisui.engine.readings.layouts.layout import Proposal, layout_of
from shisui.engine.readings.layouts.zones import checked_zone

_NAMING_COLUMNS = ("time_columns", "name_columns", "value_column", "unit_column")
_FIRST_OFFERED, _LAST_OFFERED = 24, 6  # times and names stand at one end of a wide table


class WordsField(forms.CharField):
    def prepare_value(self, value: Any) -> Any:
        return " ".join(value) if isinstance(value, list) else value

    def has_changed(self, initial: Any, data: Any) -> bool:
        return bool(self.prepare_value(initial or []).split() != (data or "").split())

    def clean(self, value: Any) -> Any:
        return super().clean(value).replace("，", " ").replace(", ", " ").split()


class LayoutForm(forms.Form):
    """Shows the proposal. Only the fields that the person changes are fixed; the rest are worked out again."""

    table = forms.CharField(label=_("Sheet, table or path of the rows"), required=False, max_length=500)
    header_row = forms.IntegerField(
        label=_("Row of the headings"), min_value=0, max_value=1000, help_text=_("0 if there is none.")
    )
    header_rows = forms.IntegerField(label=_("How many rows the headings take"), min_value=1, max_value=5)
    units_row = forms.IntegerField(
        label=_("Row of the units"), min_value=0, max_value=1000, help_text=_("0 if there is none.")
    )
    date_order = forms.ChoiceField(
        label=_("Order within a date"),
        required=False,
        choices=[
            ("", "—"),
            ("ymd", _("Year, month, day")),
            ("dmy", _("Day, month, year")),
            ("mdy", _("Month, day, year")),
        ],
    )
    zone = forms.CharField(
        label=_("Time zone of the device's clock"), max_length=50, help_text=_("Such as Asia/Shanghai, UTC or +08:00.")
    )
    decimal = forms.ChoiceField(label=_("Decimal mark"), choices=[(".", "25.3"), (",", "25,3")])
    missing = WordsField(
        label=_("Values that mean no reading"), required=False, max_length=200, help_text=_("With spaces between them.")
    )
    time_columns = forms.MultipleChoiceField(
        label=_("Columns of the date and time"), required=False, widget=forms.CheckboxSelectMultiple
    )
    name_columns = forms.MultipleChoiceField(
        label=_("Columns that name the device or quantity"), required=False, widget=forms.CheckboxSelectMultiple
    )
    value_column = forms.ChoiceField(
        label=_("Column of the values"), required=False, help_text=_("Only where each row holds one reading.")
    )
    unit_column = forms.ChoiceField(label=_("Column of the units"), required=False)

    def __init__(self, data: QueryDict | None, proposal: Proposal | None, stated: dict[str, Any]) -> None:
        super().__init__(
            data, initial=proposal.layout.model_dump() if proposal else layout_of({}).model_dump() | stated
        )
        self.before = stated
        if proposal and len(proposal.tables) > 1:
            self.fields["table"].widget = forms.Select(choices=[(name, name) for name in proposal.tables])
        elif proposal and not proposal.layout.table:
            del self.fields["table"]
        if proposal:
            self._offer(proposal)
        else:
            self.fields = {name: field for name, field in self.fields.items() if name not in _NAMING_COLUMNS}

    def _offer(self, proposal: Proposal) -> None:
        layout, headings = proposal.layout, proposal.headings
        offered = {*headings[:_FIRST_OFFERED], *headings[-_LAST_OFFERED:], layout.value_column, layout.unit_column}
        offered |= {*layout.time_columns, *layout.name_columns}
        choices = [(name, name) for name in headings if name in offered]
        for name in _NAMING_COLUMNS:
            blank = [] if name.endswith("s") else [("", "—")]
            self.fields[name].choices = blank + choices  # type: ignore[attr-defined]

    def clean_zone(self) -> str:
        with as_form_error():
            return checked_zone(self.cleaned_data["zone"])

    def stated(self) -> dict[str, Any]:
        changed = {name: self.cleaned_data[name] for name in self.changed_data}
        stated = self.before | changed
        if changed.keys() & {"table", "header_row", "header_rows"}:  # the headings are others now
            stated = {name: value for name, value in stated.items() if name not in _NAMING_COLUMNS}
        if not stated.get("date_order"):
            stated.pop("date_order", None)
        return stated
