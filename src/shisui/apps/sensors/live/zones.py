from zoneinfo import ZoneInfo

from django import forms
from django.conf import settings
from django.utils.translation import gettext_lazy as _


class ZoneField(forms.CharField):
    def __init__(self) -> None:
        super().__init__(
            label=_("Time zone of the device's clock"),
            help_text=_("For times that state no zone. Beijing time is Asia/Shanghai."),
            initial=settings.TIME_ZONE,
            max_length=50,
        )

    def validate(self, value: str) -> None:
        super().validate(value)
        try:
            ZoneInfo(value)
        except (KeyError, ValueError, OSError):
            raise forms.ValidationError(_("Name a time zone such as Asia/Shanghai or UTC.")) from None
