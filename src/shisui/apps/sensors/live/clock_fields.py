from django import forms
from django.conf import settings
from django.utils.translation import gettext_lazy as _

from shisui.apps.sensors.pulling.forms import as_form_error
from shisui.engine.readings.layouts.zones import checked_zone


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
        with as_form_error():
            checked_zone(value)


def ignoring_field() -> forms.BooleanField:
    return forms.BooleanField(
        label=_("Ignore the device's clock"),
        help_text=_("For a device whose clock is wrong. Readings are then stamped as they arrive."),
        required=False,
    )
