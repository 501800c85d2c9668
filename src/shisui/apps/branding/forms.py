import re
import unicodedata
from base64 import b64encode
from typing import Any

from django import forms
from django.core.validators import RegexValidator
from django.utils.translation import gettext_lazy as _

from shisui.apps.accounts.uploads import PhotoField
from shisui.apps.branding.current import Branding


class LogoField(PhotoField):
    longest_side = 288
    most_bytes = 20_000


class LineField(forms.CharField):
    """One line with no control characters, since it goes into mail headers and feeds."""

    def to_python(self, value: Any) -> str:
        return "".join(filter(str.isprintable, " ".join(str(value or "").split())))


class FilingField(LineField):
    def to_python(self, value: Any) -> str:
        return unicodedata.normalize("NFKC", super().to_python(value)).upper()


class BrandingForm(forms.Form):
    name = LineField(
        label=_("The site's name"),
        max_length=30,
        required=False,
        help_text=_("Shown at the top of pages, and in messages and feeds."),
    )
    logo = LogoField(label=_("Logo"), required=False, help_text=_("A JPEG, PNG or WebP picture. It is made smaller."))
    remove_logo = forms.BooleanField(label=_("Remove the present logo"), required=False)
    operator = LineField(label=_("Who runs the site"), max_length=100, required=False)
    icp_number = FilingField(
        label=_("ICP filing number"),
        max_length=40,
        required=False,
        validators=[RegexValidator(re.compile(r"ICP.*\d"), _("Give the whole number, such as 京ICP备00000000号-1."))],
    )
    police_number = FilingField(
        label=_("Police filing number"),
        max_length=40,
        required=False,
        validators=[RegexValidator(r"^\D+\d{14}\D*$", _("Give the whole number, such as 京公网安备11000000000000号."))],
    )

    def __init__(self, present: Branding, data: Any, files: Any) -> None:
        super().__init__(data, files, initial=vars(present) | {"logo": None})
        self._present = present
        if not present.logo:
            del self.fields["remove_logo"]

    def branding(self) -> Branding:
        values = dict(self.cleaned_data)
        kept = "" if values.pop("remove_logo", False) else self._present.logo
        values["logo"] = b64encode(values["logo"]).decode() if values["logo"] else kept
        return Branding(**values)
