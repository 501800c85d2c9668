from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from shisui.apps.sensors.models import Binding, Channel, Retention, Site
from shisui.apps.sensors.monitoring.forms import PeriodForm
from shisui.apps.sensors.pulling.forms import as_form_error
from shisui.apps.sensors.storage.retention import MIN_DAYS


class ReasonedForm(PeriodForm):
    reason = forms.CharField(label=_("Reason"), max_length=200)


class _BindingField(forms.ModelChoiceField[Binding]):
    def label_from_instance(self, obj: Binding) -> str:
        return f"{obj.source} · {obj.key}"


class RecomputeForm(ReasonedForm):
    binding = _BindingField(None, label=_("Readings that came from"), empty_label=None)
    formula = forms.CharField(
        label=_("Correct formula"),
        required=False,
        max_length=200,
        help_text=_("x is the raw value, as in x * 0.1 - 0.5. Empty takes it as it is."),
    )
    unit = forms.CharField(
        label=_("Unit of the formula's result"),
        required=False,
        max_length=40,
        help_text=_("Empty means the channel's own unit."),
    )
    from_now_on = forms.BooleanField(label=_("Also use it for readings that arrive from now on"), required=False)
    field_order = ["binding", "start", "end", "formula", "unit", "from_now_on", "reason"]

    def __init__(self, *args: Any, channel: Channel, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.auto_id = "recompute_%s"
        self.channel, self.bindings = channel, channel.bindings.select_related("source")
        self.fields["binding"].queryset = self.bindings  # type: ignore[attr-defined]
        if len(self.bindings) == 1:
            self.initial.update(formula=self.bindings[0].formula, unit=self.bindings[0].unit)

    def clean(self) -> dict[str, Any]:
        from shisui.engine.readings.conversion import conversion

        given = super().clean()
        with as_form_error():
            conversion(given.get("formula", ""), given.get("unit", ""), self.channel.quantity)
        return given

    @property
    def corrected(self) -> Binding:
        """Not saved."""
        binding: Binding = self.cleaned_data["binding"]
        binding.formula, binding.unit = self.cleaned_data["formula"], self.cleaned_data["unit"]
        return binding


class RetentionForm(forms.Form):
    scope = forms.ChoiceField(
        label=_("Applies to"),
        choices=[("site", _("Only this site")), ("enterprise", _("The enterprise's sites that have no rule"))],
    )
    days = forms.IntegerField(
        label=_("Days to keep single readings"),
        required=False,
        min_value=MIN_DAYS,
        max_value=10_000,
        help_text=_("At least 30. Empty keeps them for ever."),
    )

    def rule(self, site: Site) -> Retention:
        """Not saved."""
        owner: dict[str, Any] = (
            {"site": site} if self.cleaned_data["scope"] == "site" else {"enterprise": site.enterprise}
        )
        rule = Retention.objects.filter(**owner).first() or Retention(**owner)
        rule.days = self.cleaned_data["days"]
        return rule
