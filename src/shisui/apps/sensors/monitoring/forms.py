from datetime import datetime
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from shisui.apps.sensors.models import Site
from shisui.apps.sensors.monitoring.periods import DAY, HOUR, YEARS, Period, time_of

MAX_ID = 2**63 - 1
SPANS = {
    "hour": (_("1 hour"), HOUR),
    "6hours": (_("6 hours"), 6 * HOUR),
    "day": (_("24 hours"), DAY),
    "week": (_("7 days"), 7 * DAY),
    "month": (_("30 days"), 30 * DAY),
    "year": (_("1 year"), 365 * DAY),
    "5years": (_("5 years"), 1826 * DAY),
}


class LiveFilter(forms.Form):
    q = forms.CharField(label=_("Name or code"), required=False, max_length=100)
    kind = forms.ChoiceField(label=_("Kind"), required=False, choices=[("", _("All")), *Site.Kind.choices])
    site = forms.IntegerField(required=False, min_value=1, max_value=MAX_ID, widget=forms.HiddenInput)


class _MomentField(forms.DateTimeField):
    widget = forms.DateTimeInput({"type": "datetime-local"}, "%Y-%m-%dT%H:%M")

    def validate(self, value: datetime | None) -> None:
        super().validate(value)
        if value and value.year not in YEARS:
            raise forms.ValidationError(_("Check the year."))


class PeriodForm(forms.Form):
    start = _MomentField(label=_("Start time"))
    end = _MomentField(label=_("End time"))

    def clean(self) -> dict[str, Any]:
        if not self.errors and self.period.length <= 0:
            self.add_error("end", _("The end must be after the start."))
        return self.cleaned_data

    @property
    def period(self) -> Period:
        return Period(time_of(self.cleaned_data["start"]), time_of(self.cleaned_data["end"]))


class ExportForm(PeriodForm):
    rows = forms.ChoiceField(
        label=_("What to export"),
        choices=[("readings", _("Every reading")), ("day", _("Daily summaries")), ("month", _("Monthly summaries"))],
    )
    format = forms.ChoiceField(label=_("File format"), choices=[("xlsx", "Excel"), ("csv", "CSV")])
