from typing import Any, cast

from django import forms
from django.utils.translation import gettext_lazy as _

from shisui.apps.prices.finding import standard_name
from shisui.apps.prices.identity import tidy
from shisui.apps.prices.models import MAX_NAME_CHARACTERS as MAX_PRICE_NAME
from shisui.apps.prices.visibility import series_for
from shisui.apps.subscriptions.managing import channels_of
from shisui.apps.subscriptions.models import MAX_NAME_CHARACTERS, Subscription
from shisui.apps.subscriptions.rhythms import Rhythm
from shisui.apps.subscriptions.thresholds import Threshold

MAX_AMOUNT = 100_000_000


class ThresholdForm(forms.Form):
    """For the pages and the API. Once valid, it has a `threshold`."""

    product = forms.CharField(label=_("Product"), max_length=MAX_PRICE_NAME)
    region = forms.CharField(label=_("Region or market"), max_length=MAX_PRICE_NAME, required=False)
    series = forms.IntegerField(required=False, min_value=1, max_value=2**63 - 1, widget=forms.HiddenInput)
    direction = forms.ChoiceField(
        label=_("Tell me when the price"), choices={"above": _("rises above"), "below": _("falls below")}
    )
    amount = forms.FloatField(label=_("Price"), min_value=0.001, max_value=MAX_AMOUNT)
    unit = forms.CharField(label=_("Unit"), max_length=MAX_PRICE_NAME, initial="元/斤")

    def __init__(self, data: Any = None, **options: Any) -> None:
        super().__init__(data, **options)
        if (data or self.initial).get("series"):
            for name in ("product", "region"):
                self.fields[name].widget, self.fields[name].required = forms.HiddenInput(), False

    def clean(self) -> None:
        if self.errors:
            return
        values = self.cleaned_data | {"unit": tidy(self.cleaned_data["unit"])}
        if values["series"]:
            series = series_for(None).filter(pk=values["series"]).first()
            values |= {"product": series.name if series else "", "region": ""}
        else:
            values |= {"product": standard_name(values["product"]), "region": tidy(values["region"])}
        self.threshold = Threshold(**values)
        if not self.threshold.comparable().exists():
            raise forms.ValidationError(
                _("No public price of this product, in this place, can be compared in this unit.")
            )


class SettingsForm(forms.Form):
    name = forms.CharField(label=_("Name"), max_length=MAX_NAME_CHARACTERS)
    rhythm = forms.ChoiceField(label=_("When to send"), choices=Rhythm.choices, widget=forms.RadioSelect)
    channels = forms.TypedMultipleChoiceField(
        label=_("Besides the inbox, send to"), coerce=int, required=False, widget=forms.CheckboxSelectMultiple
    )

    def __init__(self, subscription: Subscription, data: Any = None) -> None:
        owned = list(subscription.owner.channels.filter(is_confirmed=True))
        chosen = [channel.pk for channel in channels_of(subscription, owned)]
        super().__init__(data, initial={"name": subscription.name, "rhythm": subscription.rhythm, "channels": chosen})
        cast("forms.ChoiceField", self.fields["channels"]).choices = [(each.pk, each.name) for each in owned]
        if not owned:
            del self.fields["channels"]
