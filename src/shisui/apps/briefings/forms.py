from datetime import date
from typing import Any

from django import forms
from django.db import transaction
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from shisui.apps.accounts.forms import PeopleField
from shisui.apps.accounts.models import User
from shisui.apps.briefings.making import can_be_reported, set_schedule
from shisui.apps.briefings.models import READERS, Schedule
from shisui.apps.briefings.periods import Period, Span
from shisui.apps.market.forms import DayField


class PeriodForm(forms.Form):
    span = forms.ChoiceField(label=_("Kind"), choices=Span.choices)
    day = DayField(label=_("Any day of the period"), initial=lambda: Period.now(Span.WEEK).previous.first)

    def clean_day(self) -> date:
        day: date = self.cleaned_data["day"]
        if not can_be_reported(day):
            raise forms.ValidationError(gettext("Choose a day from the year 2000 up to today."))
        return day

    @property
    def period(self) -> Period:
        return Period.around(self.cleaned_data["span"], self.cleaned_data["day"])


class ScheduleForm(forms.Form):
    week = forms.BooleanField(label=_("Make one every Monday, for the week before"), required=False)
    month = forms.BooleanField(label=_("Make one on the 1st, for the month before"), required=False)
    recipients = PeopleField(
        User.objects.filter(role__in=READERS.roles, is_active=True),
        label=_("Who is told when one is ready"),
        required=False,
    )

    def __init__(self, data: Any = None) -> None:
        initial: dict[str, Any] = {each.span: each.next_first_day is not None for each in Schedule.objects.all()}
        initial["recipients"] = list(Schedule.objects.exclude(recipients=None).values_list("recipients", flat=True))
        super().__init__(data, initial=initial)

    @transaction.atomic
    def save(self) -> None:
        for span in Span.values:
            set_schedule(span, self.cleaned_data[span], self.cleaned_data["recipients"])
