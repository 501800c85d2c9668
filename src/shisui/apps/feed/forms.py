from typing import Any

from django import forms
from django.db import transaction
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from shisui.apps.accounts.models import User
from shisui.apps.catalog.classes import class_names
from shisui.apps.feed.models import Profile
from shisui.apps.feed.stating import read_products
from shisui.apps.market.forms import RegionField
from shisui.engine.lexicon.regions import region_name

MAX_PRODUCTS = 12
MAX_PRODUCT_CHARACTERS = 20


class InterestsForm(forms.Form):
    products = forms.CharField(
        label=_("What you grow, keep or trade"),
        help_text=_("In your own words, such as 苞米、养猪、土豆."),
        max_length=300,
        required=False,
    )
    classes = forms.MultipleChoiceField(
        label=_("Whole classes to follow"), widget=forms.CheckboxSelectMultiple({"class": "ticks"}), required=False
    )
    region = RegionField(label=_("Region"), help_text=_("A province, city or county."), max_length=40, required=False)
    wants_recommendations = forms.BooleanField(
        label=_("Recommend things to me"),
        help_text=_("While this is off, what you read is not recorded."),
        required=False,
    )

    def __init__(self, person: User, data: Any = None) -> None:
        profile = Profile.of(person)
        initial = {
            "products": "、".join(profile.products),
            "classes": profile.classes,
            "region": profile.region and region_name(profile.region),
            "wants_recommendations": person.wants_recommendations,
        }
        super().__init__(data, initial=initial)
        self.person = person
        self.fields["classes"].choices = list(class_names().items())  # type: ignore[attr-defined]

    def clean_products(self) -> tuple[list[str], list[str]]:
        classes, products = read_products(self.cleaned_data["products"])
        if len(products) > MAX_PRODUCTS:
            message = gettext("Give at most %(most)s products. For more, tick their class.")
            raise forms.ValidationError(message % {"most": MAX_PRODUCTS})
        if any(len(name) > MAX_PRODUCT_CHARACTERS for name in products):
            raise forms.ValidationError(gettext("Put a comma or a space between products."))
        return classes, products

    @transaction.atomic
    def save(self) -> Profile:
        typed_classes, products = self.cleaned_data["products"]
        classes = list(dict.fromkeys([*self.cleaned_data["classes"], *typed_classes]))
        self.person.wants_recommendations = self.cleaned_data["wants_recommendations"]
        self.person.save(update_fields=["wants_recommendations"])
        stated = {"classes": classes, "products": products, "region": self.cleaned_data["region"]}
        return Profile.objects.update_or_create(person=self.person, defaults=stated)[0]
