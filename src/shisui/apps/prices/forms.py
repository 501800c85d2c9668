"""The fields of a price, as editors and reporters type them."""

import datetime
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from shisui.apps.prices.identity import figures_of
from shisui.apps.prices.models import MAX_NAME_CHARACTERS
from shisui.apps.prices.reviewing import is_in_order, is_possible_day
from shisui.engine.extract.prices.quote import Quote
from shisui.engine.text.quantities import parse_number, parse_unit


class NameField(forms.CharField):
    def __init__(self, label: Any, *, required: bool = False, **options: Any) -> None:
        super().__init__(label=label, required=required, max_length=MAX_NAME_CHARACTERS, **options)


class UnitField(NameField):
    def clean(self, value: Any) -> str:
        written = super().clean(value)
        unit = parse_unit(written) if written else ""
        if unit is None:
            raise forms.ValidationError(_("Write a unit such as 元/斤 or 元/只."))
        return unit


class FigureField(forms.CharField):
    """Takes what a Chinese keyboard types: full-width digits, and 。 for the point."""

    def __init__(self, label: Any) -> None:
        super().__init__(label=label, required=False, widget=forms.TextInput({"inputmode": "decimal"}))

    def clean(self, value: Any) -> float | None:
        written = super().clean(value)
        figure = parse_number(written.replace("。", ".")) if written else None
        if written and not figure:
            raise forms.ValidationError(_("A price must be a number above zero."))
        return figure

    def prepare_value(self, value: Any) -> Any:
        return f"{value:.12g}" if isinstance(value, float) else value


class DayField(forms.DateField):
    def __init__(self, **options: Any) -> None:
        super().__init__(label=_("Date"), widget=forms.DateInput({"type": "date"}, "%Y-%m-%d"), **options)

    def validate(self, value: datetime.date | None) -> None:
        super().validate(value)
        if value and not is_possible_day(value):
            raise forms.ValidationError(_("Choose a day between 1980 and tomorrow."))


class FiguresForm(forms.Form):
    low = FigureField(_("Low"))
    average = FigureField(_("Average"))
    high = FigureField(_("High"))

    def clean(self) -> None:
        if self.errors:
            return
        figures = Quote("", **{name: self.cleaned_data[name] for name in ("low", "average", "high")})
        if not any(figures_of(figures)):
            raise forms.ValidationError(_("Enter at least one price."))
        if not is_in_order(figures):
            raise forms.ValidationError(_("The low must not be above the high, and the average must lie between them."))


class ProductForm(FiguresForm):
    product = NameField(_("Product"), required=True)
    unit = UnitField(_("Unit"), required=True)
    grade = NameField(_("Grade"))
    origin = NameField(_("Origin"))
    price_type = NameField(_("Price type"))


class QuoteForm(ProductForm):
    date = DayField()
    market = NameField(_("Market"))
    region = NameField(_("Region"))
    field_order = ("product", "date", "low", "average", "high", "unit", "market", "region")
