"""The administrators' forms."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from shisui.apps.accounts.forms import AccountForm, LongSelect
from shisui.apps.accounts.models import Organisation, Role, User
from shisui.apps.people.credit_codes import CreditCodeField


class PersonForm(AccountForm):
    class Meta:
        model = User
        fields = ["username", "real_name", "role", "organisation"]
        widgets = {"organisation": LongSelect}

    def __init__(self, *args: Any) -> None:
        super().__init__(*args)
        self.fields["username"].widget.attrs["autofocus"] = False  # a phone would scroll past the list


class RoleForm(forms.ModelForm[User]):
    class Meta:
        model = User
        fields = ["real_name", "role", "organisation"]
        widgets = {"organisation": LongSelect}


class SuspensionForm(forms.Form):
    reason = forms.CharField(label=_("Reason"), max_length=200)


class RemovalForm(forms.Form):
    confirmed = forms.BooleanField(label=_("Erase this person's data. This cannot be undone."))


class PeopleFilter(forms.Form):
    q = forms.CharField(label=_("Name or number"), required=False, max_length=150)
    role = forms.ChoiceField(label=_("Role"), required=False, choices=[("", _("All")), *Role.choices])


class AuditFilter(forms.Form):
    actor = forms.CharField(label=_("User name"), required=False, max_length=150)
    action = forms.ChoiceField(label=_("Act"), required=False)
    target = forms.CharField(required=False, max_length=100, widget=forms.HiddenInput)

    def __init__(self, actions: list[tuple[str, str]], *args: Any) -> None:
        super().__init__(*args)
        self.fields["action"].choices = [("", _("All")), *actions]  # type: ignore[attr-defined]


class OrganisationForm(forms.ModelForm[Organisation]):
    credit_code = CreditCodeField()

    class Meta:
        model = Organisation
        fields = ["name", "kind", "region", "credit_code"]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["kind"].disabled = bool(self.instance.pk)  # its members' roles depend on it

    def clean_credit_code(self) -> str:
        code: str = self.cleaned_data["credit_code"]
        others = Organisation.objects.exclude(pk=self.instance.pk).filter(kind=self.cleaned_data.get("kind", ""))
        if code and others.filter(credit_code=code).exists():
            raise forms.ValidationError(_("Another organisation has this code."))
        return code
