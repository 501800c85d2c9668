from datetime import datetime, timedelta
from typing import Any, cast

from django import forms
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from shisui.apps.accounts.forms import PeopleField
from shisui.apps.sensors.alarms.rosters import who_may_hear
from shisui.apps.sensors.models import Rule, Site
from shisui.apps.sensors.models.alarms import MAX_NOTE_CHARACTERS
from shisui.apps.sources.explaining import explain
from shisui.engine.errors import InputError

MAX_RULES = 10
MAX_MUTED_DAYS = 180
_DAY_MINUTES = 24 * 60


class RuleForm(forms.Form):
    low = forms.FloatField(label=_("Alarm below"), required=False, min_value=-1e12, max_value=1e12)
    high = forms.FloatField(label=_("Alarm above"), required=False, min_value=-1e12, max_value=1e12)
    unit = forms.CharField(label=_("Unit of the limits"), required=False, max_length=40)
    hold_minutes = forms.IntegerField(
        label=_("For at least this many minutes"),
        min_value=0,
        max_value=_DAY_MINUTES,
        help_text=_("With 0, one reading is enough. Keep it short for oxygen."),
    )

    def __init__(self, rule: Rule, data: Any, suggested: dict[str, str]) -> None:
        super().__init__(data, initial={"hold_minutes": rule.hold_minutes, **rule.typed, **suggested})
        self.rule, measure = rule, rule.channel.measure
        self.fields["unit"].initial = rule.channel.unit
        if len(measure.units) > 1:
            self.fields["unit"].help_text = gettext("For example %(units)s") % {"units": "、".join(measure.units)}
        if not rule.channel.unit:
            del self.fields["unit"]

    def clean(self) -> None:
        """Puts what is valid on the rule, for the caller to save."""
        if self.errors:
            return
        typed = {name: self.cleaned_data.get(name) for name in ("low", "high", "unit")}
        low, high = (self._in_standard_unit(typed[name], typed["unit"] or "") for name in ("low", "high"))
        self._refuse_limits_that_cannot_work(low, high)
        others = self.rule.channel.rules.exclude(pk=self.rule.pk)
        if others.filter(low=low, high=high, hold_minutes=self.cleaned_data["hold_minutes"]).exists():
            raise forms.ValidationError(gettext("This channel already has that rule."))
        if others.count() >= MAX_RULES:
            raise forms.ValidationError(gettext("A channel may have %(most)s rules.") % {"most": MAX_RULES})
        self.rule.low, self.rule.high, self.rule.typed = low, high, typed
        self.rule.hold_minutes = self.cleaned_data["hold_minutes"]

    def _in_standard_unit(self, limit: float | None, unit: str) -> float | None:
        import numpy as np

        from shisui.engine.readings.conversion import conversion

        try:
            convert = conversion("", unit, self.rule.channel.quantity)
        except InputError as error:
            raise forms.ValidationError({"unit": explain(error)}) from error
        return None if limit is None else float(convert(np.array([limit], float))[0])

    def _refuse_limits_that_cannot_work(self, low: float | None, high: float | None) -> None:
        if low is None and high is None:
            raise forms.ValidationError(gettext("Give a lower limit, an upper limit or both."))
        if low is not None and high is not None and low >= high:
            raise forms.ValidationError(gettext("The lower limit must be less than the upper one."))
        least, most = self.rule.channel.low, self.rule.channel.high
        for limit in (each for each in (low, high) if each is not None):
            if (least is not None and limit <= least) or (most is not None and limit >= most):
                message = gettext("A limit must lie inside the channel's range of possible values. Check the unit.")
                raise forms.ValidationError(message)


class MuteForm(forms.Form):
    until = forms.DateTimeField(
        label=_("Mute until"),
        initial=lambda: timezone.localtime() + timedelta(hours=2),
        widget=forms.DateTimeInput({"type": "datetime-local"}, "%Y-%m-%dT%H:%M"),
        help_text=_("Alarms are still recorded. One that is still open at that time is then sent."),
    )

    def clean_until(self) -> datetime:
        until: datetime = self.cleaned_data["until"]
        if not timezone.now() < until <= timezone.now() + timedelta(days=MAX_MUTED_DAYS):
            raise forms.ValidationError(gettext("Choose a time in the next %(days)s days.") % {"days": MAX_MUTED_DAYS})
        return until


class SilenceForm(forms.Form):
    silence_minutes = forms.IntegerField(
        label=_("Alarm after this many minutes with no reading"),
        required=False,
        min_value=0,
        max_value=31 * _DAY_MINUTES,
        help_text=_("Leave it empty to go by how often the channel reports. 0 turns this alarm off."),
    )


class NoteForm(forms.Form):
    note = forms.CharField(label=_("What you did (optional)"), required=False, max_length=MAX_NOTE_CHARACTERS)


class RosterForm(forms.Form):
    first = PeopleField(
        None, label=_("Tell at once"), required=False, help_text=_("With nobody ticked, everyone at the farm is told.")
    )
    further = PeopleField(None, label=_("If nobody acknowledges, also tell"), required=False)
    escalate_minutes = forms.IntegerField(
        label=_("After this many minutes"), initial=10, min_value=1, max_value=_DAY_MINUTES
    )
    for_all_sites = forms.BooleanField(label=_("Use this for all the farm's sites"), required=False)

    def __init__(self, site: Site, data: Any) -> None:
        roster = getattr(site, "roster", None)
        super().__init__(data, initial=forms.model_to_dict(roster) if roster else None)
        for name in ("first", "further"):
            cast(PeopleField, self.fields[name]).queryset = who_may_hear(site).order_by("-role", "username")
