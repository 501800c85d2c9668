"""The forms of one's own account."""

import secrets
from typing import Any

from django import forms
from django.contrib.auth.forms import SetPasswordForm, UsernameField
from django.utils.translation import gettext_lazy as _

from shisui.apps.accounts.forms import AccountForm, NewPasswordHelp
from shisui.apps.accounts.mobiles import mobile_number, required_number
from shisui.apps.accounts.models import User
from shisui.apps.notify.channel_forms import CodeForm


class RegistrationForm(AccountForm):
    username = UsernameField(label=_("User name or mobile number"), max_length=30)

    def clean_username(self) -> str:
        """Whoever gives a number gets a made-up user name, since a number belongs to nobody until it is verified."""
        if number := mobile_number(self.cleaned_data["username"]):
            self.instance.mobile = number
            self.cleaned_data["username"] = f"u{secrets.randbelow(10**9):09}"
        return super().clean_username()


class DetailsForm(forms.ModelForm[User]):
    class Meta:
        model = User
        fields = ["nickname", "shows_mobile", "wants_recommendations"]

    def clean_nickname(self) -> str:
        nickname: str = self.cleaned_data["nickname"]
        if self.instance.is_given_away_by(nickname):
            raise forms.ValidationError(_("Everyone sees this name, so leave out your number and your real name."))
        return nickname


class PasswordCheckForm(forms.Form):
    password = forms.CharField(
        label=_("Your password"), strip=False, widget=forms.PasswordInput({"autocomplete": "current-password"})
    )

    def __init__(self, person: User, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.person = person

    def clean_password(self) -> None:
        if not self.person.check_password(self.cleaned_data["password"]):
            raise forms.ValidationError(_("That is not your password."))


class MobileForm(PasswordCheckForm):
    mobile = forms.CharField(
        label=_("Mobile number"), required=False, widget=forms.TelInput, help_text=_("Leave it empty to remove it.")
    )
    field_order = ["mobile"]

    def clean_mobile(self) -> str:
        return required_number(self.cleaned_data["mobile"]) if self.cleaned_data["mobile"] else ""


class TokenForm(PasswordCheckForm):
    name = forms.CharField(label=_("What it is for"), max_length=50)
    field_order = ["name"]


class WhichAccountForm(forms.Form):
    account = UsernameField(label=_("User name or mobile number"), max_length=150)


class RecoveryForm(NewPasswordHelp, WhichAccountForm, CodeForm, SetPasswordForm):  # type: ignore[type-arg]
    field_order = ["account", "code"]
