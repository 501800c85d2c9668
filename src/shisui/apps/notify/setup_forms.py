import json
import re
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from shisui.apps.notify.channel_forms import NOT_REMEMBERED, web_address
from shisui.apps.notify.models import Setup, SmsFormat
from shisui.engine.web.urls import origin_of


class SetupForm(forms.ModelForm[Setup]):
    """Never shows a saved secret. One left empty is kept, unless it would then be sent to a different server."""

    secrets: tuple[str, ...] = ()

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for name in self.secrets:
            self.fields[name].widget.attrs |= NOT_REMEMBERED
            if self.initial.pop(name):
                self.fields[name].widget.attrs["placeholder"] = _("Saved. Leave empty to keep it.")

    def keep_secrets(self) -> None:
        for name in self.secrets:
            self.cleaned_data[name] = self.cleaned_data.get(name) or getattr(self.instance, name)


class MailForm(SetupForm):
    secrets = ("mail_password",)
    mail_port = forms.IntegerField(label=_("Port"), min_value=1, max_value=65535)

    class Meta:
        model = Setup
        fields = ["mail_host", "mail_port", "mail_security", "mail_sender", "mail_user", "mail_password"]
        widgets = {"mail_password": forms.PasswordInput}
        help_texts = {"mail_host": _("Such as smtp.qq.com. Leave it empty to turn e-mail off.")}

    def clean(self) -> None:
        given = self.cleaned_data
        if self.errors or not given["mail_host"]:
            return
        if not re.fullmatch(r"[A-Za-z0-9._-]+", given["mail_host"]):
            self.add_error("mail_host", _("Enter just the server's name, with no port."))
        elif given["mail_host"] == self.instance.mail_host and given["mail_user"]:
            self.keep_secrets()
        if not given["mail_sender"]:
            self.add_error("mail_sender", _("Enter the address that mail is to come from."))
        if given["mail_user"] and not given["mail_password"]:
            self.add_error("mail_password", _("Enter the password for this server."))


class SmsForm(SetupForm):
    secrets = ("sms_url", "sms_body", "sms_authorization")
    turn_off = forms.BooleanField(label=_("Turn SMS off and forget these settings"), required=False)

    class Meta:
        model = Setup
        fields = ["sms_url", "sms_format", "sms_body", "sms_authorization", "sms_success"]
        help_texts = {
            "sms_body": _("Write {phone} and {text} where the number and the message go, here or in the address."),
            "sms_success": _('Such as "code":0. Many gateways answer HTTP 200 even when they send nothing.'),
        }

    def clean(self) -> None:
        given = self.cleaned_data
        if self.errors:
            return
        if given["turn_off"]:
            given.update(dict.fromkeys(self.secrets, ""))
            return
        if not given["sms_url"] or origin_of(given["sms_url"]) == origin_of(self.instance.sms_url):
            self.keep_secrets()
        web_address(given["sms_url"])
        template = given["sms_url"] + ("" if given["sms_format"] == SmsFormat.GET else given["sms_body"])
        if "{phone}" not in template or "{text}" not in template:
            raise forms.ValidationError(_("The request must hold both {phone} and {text}."))
        if not (given["sms_authorization"].isascii() and given["sms_authorization"].isprintable()):
            self.add_error("sms_authorization", _("A header can hold only English letters, digits and signs."))
        if given["sms_format"] == SmsFormat.JSON:
            try:
                json.loads(given["sms_body"])
            except (ValueError, RecursionError):
                self.add_error("sms_body", _("This is not valid JSON. Put {phone} and {text} inside quotes."))
