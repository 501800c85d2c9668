from typing import Any

from django import forms
from django.db.models import QuerySet
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from shisui.apps.accounts.forms import LongSelect
from shisui.apps.accounts.models import Role, User
from shisui.apps.sensors.models import Channel, Point, Site
from shisui.apps.sensors.models.places import quantity_name
from shisui.apps.sensors.places.numbering import likely_county, next_code
from shisui.apps.sensors.places.removing import is_empty
from shisui.apps.sensors.pulling.forms import as_form_error
from shisui.apps.sensors.visibility import enterprises_for
from shisui.apps.sources.explaining import explain
from shisui.engine.errors import InputError
from shisui.engine.lexicon.regions import region_name, resolve_region
from shisui.engine.readings import codes
from shisui.engine.readings.measures import QUANTITIES, Quantity


def _check_name(form: forms.ModelForm[Any], siblings: QuerySet[Any]) -> None:
    if siblings.exclude(pk=form.instance.pk).filter(name=form.cleaned_data.get("name")).exists():
        form.add_error("name", _("This name is already in use here."))


class SiteForm(forms.ModelForm[Site]):
    class Meta:
        model = Site
        fields = ["enterprise", "name", "kind"]
        widgets = {"enterprise": LongSelect}
        help_texts = {"name": _("Such as “Hen house 1” or “East pond”.")}

    def __init__(self, *args: Any, person: User, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        field = self.fields["enterprise"]
        assert isinstance(field, forms.ModelChoiceField)
        field.queryset = enterprises_for(person)
        if self.instance.pk or person.role != Role.ADMINISTRATOR:  # a site's readings never pass to another enterprise
            field.disabled, field.widget = True, forms.HiddenInput()
            self.initial["enterprise"] = self.instance.enterprise_id or person.organisation_id

    def clean(self) -> None:
        _check_name(self, Site.objects.filter(enterprise=self.cleaned_data.get("enterprise")))


class PointForm(forms.ModelForm[Point]):
    county = forms.CharField(
        label=_("County or district"),
        required=False,
        max_length=40,
        help_text=_("Such as 寿光市. The point is given the next free code in this county."),
    )
    code = forms.CharField(
        label=_("Code of the collection point"),
        required=False,
        max_length=60,
        help_text=_("18 digits. Leave it empty unless you have been given one."),
        widget=forms.TextInput({"inputmode": "numeric"}),
    )

    class Meta:
        model = Point
        fields = ["name", "county", "code"]
        help_texts = {"name": _("Where the probes are, such as “East end” or “By the aerator”.")}
        error_messages = {"code": {"unique": _("Another collection point has this code.")}}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.initial["county"] = region_name(self.instance.code[:6]) or likely_county(self.instance.site)

    def clean_code(self) -> str:
        typed: str = self.cleaned_data["code"]
        if typed in ("", self.instance.code):  # a code outlives a change of county lines
            return typed
        with as_form_error():
            code = codes.parse(typed)
        if code.network_type != (expected := codes.NETWORK_TYPES[self.instance.site.kind]):
            raise forms.ValidationError(_("Digits 7 and 8 must be %s at this kind of site.") % expected)
        return str(code)

    def clean(self) -> None:
        super().clean()
        _check_name(self, self.instance.site.points.all())
        has_moved = self.cleaned_data.get("county") and {"county", "code"} & set(self.changed_data) == {"county"}
        if has_moved or self.cleaned_data.get("code") == "":
            self._compose_code()

    def _compose_code(self) -> None:
        county = resolve_region(self.cleaned_data.get("county", ""))
        if not county:
            self.add_error("county", _("Name one county, with its province or city if others share its name."))
            return
        if self.cleaned_data.get("code", "").startswith(county):
            return
        try:
            self.cleaned_data["code"] = next_code(self.instance.site, county)
        except InputError as error:
            self.add_error("county", explain(error))


class ChannelForm(forms.ModelForm[Channel]):
    quantity = forms.ChoiceField(label=pgettext_lazy("measured", "Quantity"))

    class Meta:
        model = Channel
        fields = ["name", "quantity", "low", "high"]
        help_texts = {
            "high": _(
                "The probe's range, in the quantity's unit. Readings beyond it are kept, but left out of charts"
                " and statistics. To be warned of high or low values, add an alarm instead."
            )
        }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        field, offered = self.fields["quantity"], list(QUANTITIES.values())
        assert isinstance(field, forms.ChoiceField)
        if not self.instance.pk:
            del self.fields["low"], self.fields["high"]
        elif not is_empty(self.instance):
            offered = [each for each in offered if _holds_the_same_numbers(each, self.instance.measure)]
            field.help_text = _(
                "This channel is in use, so its unit cannot change. For another quantity, change the column in"
                " its source's mapping."
            )
        field.choices = [(each.key, f"{quantity_name(each)} · {each.unit}".strip(" ·")) for each in offered]

    def clean(self) -> None:
        _check_name(self, self.instance.point.channels.all())
        measure = QUANTITIES.get(self.cleaned_data.get("quantity", ""))
        if measure and "quantity" in self.changed_data and {"low", "high"}.isdisjoint(self.changed_data):
            usual = {"low": measure.low, "high": measure.high}
            self.cleaned_data |= usual
            self.instance.low, self.instance.high = usual.values()
        low, high = self.cleaned_data.get("low"), self.cleaned_data.get("high")
        if low is not None and high is not None and low >= high:
            self.add_error("high", _("The highest value must be above the lowest."))


def _holds_the_same_numbers(one: Quantity, other: Quantity) -> bool:
    """Two gases share a unit, but a value that came in ppm was converted by its own gas's molar mass."""
    return (one.unit, one.molar_mass) == (other.unit, other.molar_mass)
