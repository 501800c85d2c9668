from typing import Any

from django import forms
from django.db.models import QuerySet
from django.utils.translation import gettext_lazy as _

from shisui.apps.accounts.access import ADMINISTRATORS
from shisui.apps.accounts.models import User
from shisui.apps.sensors.connectors import connector_of
from shisui.apps.sensors.mapping.kept import MAX_FILE_BYTES
from shisui.apps.sensors.models import DataSource, Point
from shisui.apps.sensors.visibility import points_for

_LONGEST_INTERVAL = 31 * 86400
MOST_LISTED = 200  # points; nobody finds one in a longer list, and 20,000 take seconds to draw


class SourceForm(forms.ModelForm):  # type: ignore[type-arg]
    interval_seconds = forms.IntegerField(
        label=_("Read it every (seconds)"),
        min_value=1,
        max_value=_LONGEST_INTERVAL,
        help_text=_("300 is five minutes, 3600 an hour and 86400 a day."),
    )

    class Meta:
        model = DataSource
        fields = ["name", "interval_seconds"]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if not connector_of(self.instance.kind).poll:
            del self.fields["interval_seconds"]


class PointField(forms.ModelChoiceField):  # type: ignore[type-arg]
    names_enterprise = False

    def label_from_instance(self, obj: Point) -> str:
        place = f"{obj.site} · {obj}"
        return f"{obj.site.enterprise} · {place}" if self.names_enterprise else place


def points_in_order(person: User) -> QuerySet[Point]:
    return points_for(person).select_related("site__enterprise").order_by("site__enterprise", "site__name", "code")


class PointForm(forms.Form):
    def __init__(self, *args: Any, person: User, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["point"] = self.point_field = PointField(points_in_order(person), label=_("Collection point"))
        self.point_field.names_enterprise = ADMINISTRATORS.admits(person)
        if points_for(person)[MOST_LISTED:].exists():
            self._ask_for_the_code(person)

    def _ask_for_the_code(self, person: User) -> None:
        field, linked = self.point_field, str(self.initial.get("point"))
        field.label, field.to_field_name, field.widget = _("Code of the collection point"), "code", forms.TextInput()
        self.initial["point"] = points_for(person).filter(pk=linked[:18]).first() if linked.isdecimal() else None


class UploadForm(PointForm):
    file = forms.FileField(label=_("File"), help_text=_("Text or CSV up to 500 MB, or Excel, XML, JSON or Access."))

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.point_field.required = False
        self.point_field.help_text = _("You can leave this for the next step.")

    def clean_file(self) -> Any:
        file = self.cleaned_data["file"]
        if file.size > MAX_FILE_BYTES:
            raise forms.ValidationError(_("The file is over 500 MB. Split it, and upload each part."))
        return file
