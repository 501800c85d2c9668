from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from shisui.apps.accounts.models import User
from shisui.apps.sources.fields import RegionField
from shisui.apps.supervision.forms import WordsFilter
from shisui.apps.supervision.models import MAX_NAME_CHARACTERS, MAX_TEXT_CHARACTERS
from shisui.apps.watch.acting.handling import assignable
from shisui.apps.watch.models import Event, Hit
from shisui.apps.watch.models.events import Severity

ANY = [("", _("All"))]


def severity_filter() -> forms.TypedChoiceField:
    return forms.TypedChoiceField(
        label=_("Severity"), choices=[*ANY, *Severity.choices], coerce=int, empty_value=None, required=False
    )


class EventFilter(WordsFilter):
    state = forms.ChoiceField(label=_("Progress"), choices=[*ANY, *Event.State.choices], required=False)
    severity = severity_filter()
    region = RegionField(help_text="")


class ActForm(forms.Form):
    revision = forms.IntegerField(widget=forms.HiddenInput, min_value=1, max_value=1_000_000)


class ReasonForm(ActForm):
    reason = forms.CharField(
        label=_("Grounds"),
        max_length=MAX_TEXT_CHARACTERS,
        required=False,
        widget=forms.Textarea({"rows": 2}),
        help_text=_("Needed to dismiss or withdraw. It is never public."),
    )


class PersonField(forms.ModelChoiceField):  # type: ignore[type-arg]
    def label_from_instance(self, obj: User) -> str:
        return obj.name_and_role


class AssignForm(ActForm):
    assignee = PersonField(assignable(), label=_("Assignee"), required=False, empty_label="—")


class MergeForm(ActForm):
    other = forms.ModelChoiceField(
        Event.objects.all(),
        label=_("Number of the event to merge into this one"),
        widget=forms.NumberInput,
        error_messages={"invalid_choice": _("There is no event with that number.")},
    )


class SplitForm(ActForm):
    hit = forms.ModelChoiceField(Hit.objects.all(), widget=forms.HiddenInput)


class ReleaseForm(ActForm):
    title = forms.CharField(label=_("Title"), max_length=MAX_NAME_CHARACTERS)
    text = forms.CharField(label=_("Text"), max_length=MAX_TEXT_CHARACTERS, widget=forms.Textarea({"rows": 8}))
    links = forms.MultipleChoiceField(label=_("Sources to cite"), required=False, widget=forms.CheckboxSelectMultiple)

    def __init__(self, *args: Any, links: list[str], **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["links"].choices = [(link, link) for link in links]  # type: ignore[attr-defined]
