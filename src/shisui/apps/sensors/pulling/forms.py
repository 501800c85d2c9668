from collections.abc import Iterator
from contextlib import contextmanager

from django import forms
from django.utils.translation import gettext_lazy as _

from shisui.apps.sources.explaining import explain
from shisui.engine.errors import InputError


def username_field() -> forms.CharField:
    return forms.CharField(label=_("User name"), max_length=100, required=False)


def secret_field() -> forms.CharField:
    return forms.CharField(
        label=_("Password"),
        max_length=2000,
        required=False,
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "new-password"}),
        help_text=_("Never shown again. Left empty, the saved one is kept unless the server changes."),
    )


@contextmanager
def as_form_error() -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise forms.ValidationError(explain(error)) from error
