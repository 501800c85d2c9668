from collections.abc import Iterable
from typing import Any, cast

from django import forms
from django.contrib.auth.forms import AuthenticationForm, PasswordChangeForm, UserCreationForm
from django.forms.utils import flatatt
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext_lazy

from shisui.apps.accounts.mobiles import mobile_number
from shisui.apps.accounts.models import User

# Django has no Chinese for this message of its own. Naming it here keeps it in our catalog.
ngettext_lazy(
    "This password is too short. It must contain at least %d character.",
    "This password is too short. It must contain at least %d characters.",
)


class PeopleField(forms.ModelMultipleChoiceField[User]):
    widget = forms.CheckboxSelectMultiple

    def label_from_instance(self, obj: User) -> str:
        return obj.name_and_role


class LongSelect(forms.Select):
    """Django's own renders two templates for each option, which takes half a second for 3,000 organisations."""

    def render(self, name: str, value: Any, attrs: dict[str, Any] | None = None, renderer: Any = None) -> SafeString:
        chosen, choices = self.format_value(value), cast("Iterable[tuple[object, str]]", self.choices)
        rows = ((key, " selected" * (str(key) in chosen), label) for key, label in choices)
        options = format_html_join("", '<option value="{}"{}>{}</option>', rows)
        return format_html(
            '<select name="{}"{}>{}</select>', name, flatatt(self.build_attrs(self.attrs, attrs)), options
        )


class NewPasswordHelp(forms.BaseForm):
    """One line in place of Django's five, whose Chinese says 你 where the site says 您."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for name, field in self.fields.items():
            if name.endswith("password1"):
                field.help_text = _("At least 8 characters, not all digits, not a common one and not like your name.")
            elif name.endswith("password2"):
                field.label, field.help_text = _("The password again"), ""


class ChangePasswordForm(NewPasswordHelp, PasswordChangeForm):
    def save(self, commit: bool = True) -> User:
        """Only the password: the account may have been suspended, or lost its role, while that was hashed."""
        person = cast(User, super().save(commit=False))
        if commit:
            person.save(update_fields=["password"])
        return person


class AccountForm(NewPasswordHelp, UserCreationForm[User]):
    class Meta:
        model = User
        fields = ["username"]

    def clean_username(self) -> str:
        name: str = super().clean_username()
        if name and User().is_given_away_by(name):
            raise forms.ValidationError(_("A user name cannot hold a long number. A mobile number has 11 digits."))
        return name


class SignInForm(AuthenticationForm):
    error_messages = AuthenticationForm.error_messages | {
        "invalid_login": _("The name, number or password is wrong, or the account has been suspended.")
    }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["username"].label = _("User name or mobile number")

    def clean_username(self) -> str:
        """One spelling of each number, so that wrong guesses at it are counted together."""
        typed: str = self.cleaned_data["username"]
        return mobile_number(typed) or typed
