import datetime
from contextlib import suppress
from typing import Any

from django import forms
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from shisui.apps.accounts.access import ADMINISTRATORS
from shisui.apps.accounts.models import User
from shisui.apps.market.forms import DayField
from shisui.apps.sources.explaining import explain
from shisui.apps.sources.fields import RegionField
from shisui.apps.supervision.forms import WordsFilter
from shisui.apps.watch.acting.finding import within
from shisui.apps.watch.acting.forms import ANY, severity_filter
from shisui.apps.watch.gathering.entering import MAX_CHARACTERS
from shisui.apps.watch.models import Hit, Topic
from shisui.apps.watch.naming import STANCE_NAMES
from shisui.apps.watch.topics.figures import hits_on, midnight
from shisui.engine.errors import InputError
from shisui.engine.web.guard import is_public
from shisui.engine.web.urls import MAX_URL_CHARACTERS, host_of, parse_address

PERIODS = (7, 30, 90)
USUAL_PERIOD = 30
MOST_ADDRESSES = 50
MOST_WORDS_CHARACTERS = 2000


def _topic_filter() -> "forms.ModelChoiceField[Topic]":
    return forms.ModelChoiceField(Topic.objects.all(), label=_("Watched topic"), required=False, empty_label=_("All"))


class PastDayField(DayField):
    def validate(self, value: datetime.date | None) -> None:
        if value and not datetime.date(1990, 1, 1) <= value <= timezone.localdate():
            raise forms.ValidationError(gettext("Give a day from 1990 up to today."))


class OverviewFilter(forms.Form):
    topic = _topic_filter()
    days = forms.TypedChoiceField(coerce=int, choices=[(days, days) for days in PERIODS], required=False)


class HitFilter(WordsFilter):
    topic = _topic_filter()
    stance = forms.ChoiceField(label=_("Stance"), choices=[*ANY, *STANCE_NAMES.items()], required=False)
    severity = severity_filter()
    region = RegionField(help_text="")
    site = forms.CharField(label=_("Site of the report"), max_length=255, required=False)
    start = PastDayField(label=_("Reported from"), required=False)
    end = PastDayField(label=_("Reported until"), required=False)

    def hits(self) -> QuerySet[Hit]:
        if not self.is_valid():
            return Hit.objects.none()
        asked = self.cleaned_data
        chosen = {
            **{name: asked[name] for name in ("stance", "severity", "site")},
            "at__gte": asked["start"] and midnight(asked["start"]),
            "at__lt": asked["end"] and midnight(asked["end"] + datetime.timedelta(1)),
        }
        hits = hits_on(asked["topic"]).filter(within(asked["region"]))
        hits = hits.filter(**{name: each for name, each in chosen.items() if each})
        for word in asked["q"].split():
            hits = hits.filter(title__icontains=word)
        return hits.order_by("-at", "-pk")


class StanceForm(forms.Form):
    stance = forms.ChoiceField(label=_("Stance"), choices=list(STANCE_NAMES.items()))


class EntryForm(forms.Form):
    title = forms.CharField(label=_("Title"), max_length=200)
    text = forms.CharField(label=_("Text"), max_length=MAX_CHARACTERS, widget=forms.Textarea({"rows": 8}))
    url = forms.CharField(
        label=_("Address"),
        max_length=MAX_URL_CHARACTERS,
        required=False,
        help_text=_("Where it appeared, if anywhere. The page is not fetched."),
    )
    published = PastDayField(label=_("Reported at"), required=False)
    stance = forms.ChoiceField(
        label=_("Stance"), choices=[("", _("Judge it from the text")), *STANCE_NAMES.items()], required=False
    )

    def clean_url(self) -> str:
        return self.cleaned_data["url"] and _address(self.cleaned_data["url"])


class TopicForm(forms.ModelForm):  # type: ignore[type-arg]
    class Meta:
        model = Topic
        fields = ["name", "keywords", "exclusions", "start_pages", "examples", "asks_services"]
        widgets = {name: forms.Textarea({"rows": 3}) for name in ("keywords", "exclusions", "start_pages", "examples")}
        help_texts = {
            "keywords": _("Separated by spaces."),
            "exclusions": _("A page that holds one of these words is left out."),
            "start_pages": _("One address a line. With none, the topic draws on what the other sources collect."),
            "examples": _("One address a line."),
        }

    def __init__(self, *args: Any, person: User, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.person = person

    def clean(self) -> None:
        super().clean()
        for name in ("keywords", "exclusions"):
            if len(self.cleaned_data.get(name, "")) > MOST_WORDS_CHARACTERS:
                self.add_error(
                    name, gettext("Write between 1 and %(most)s characters.") % {"most": MOST_WORDS_CHARACTERS}
                )

    def clean_keywords(self) -> str:
        keywords: str = self.cleaned_data["keywords"]
        if not Topic(keywords=keywords).keyword_list:
            raise forms.ValidationError(gettext("Give at least one keyword."))
        return keywords

    def clean_start_pages(self) -> str:
        return self._addresses("start_pages")

    def clean_examples(self) -> str:
        return self._addresses("examples")

    def _addresses(self, name: str) -> str:
        typed = self.cleaned_data[name].split()
        if len(typed) > MOST_ADDRESSES:
            raise forms.ValidationError(gettext("Give at most %(most)d addresses.") % {"most": MOST_ADDRESSES})
        addresses, kept = list(dict.fromkeys(map(_address, typed))), getattr(self.instance, name).split()
        for address in addresses:
            if address not in kept and _is_private(address):
                self._check_private(address)
        return "\n".join(addresses)

    def _check_private(self, address: str) -> None:
        from shisui.apps.collect.scope import vouched_for  # the classifier is slow to load

        if not ADMINISTRATORS.admits(self.person):
            host = host_of(address)
            refusal = InputError("“{host}” is a private address, which only an administrator can name.", host=host)
            raise forms.ValidationError(explain(refusal))
        if not vouched_for([address]):
            message = gettext("%(address)s is on a private network. Add its site as a source first.")
            raise forms.ValidationError(message % {"address": address})


def _address(typed: str) -> str:
    try:
        return parse_address(typed)
    except InputError as error:
        raise forms.ValidationError(explain(error)) from error


def _is_private(address: str) -> bool:
    """Only for a clear message: the crawl itself checks each connection, after DNS."""
    host = host_of(address).strip("[]")
    with suppress(ValueError):
        return not is_public(host)
    return host == "localhost"
