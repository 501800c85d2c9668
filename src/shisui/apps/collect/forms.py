import dataclasses
import re
from typing import Any

from django import forms
from django.core.validators import MaxLengthValidator
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from shisui.apps.catalog.category_names import category_name
from shisui.apps.collect import checking
from shisui.apps.sources.describing import describe
from shisui.apps.sources.fields import RegionField
from shisui.apps.sources.models import Source, Visibility
from shisui.engine.extract.hints import Hints
from shisui.engine.extract.overrides import is_selector
from shisui.engine.lexicon.categories import INSTITUTIONS
from shisui.engine.text.quantities import parse_unit
from shisui.engine.web.urls import MAX_URL_CHARACTERS

VISIBILITY_HELP = _("Published: everyone. Held for review: everyone, once an editor approves each. Internal: editors.")
MAX_TEXT_CHARACTERS = 10_000
MAX_IDENTIFYING_CHARACTERS = 500  # these are in a unique index with the address
READING = [field.name for field in dataclasses.fields(Hints)]
_SHOWING = ["name", "full_text", "keep_all", "institution", "region"]
_TOPIC = ["keywords", "examples"]
_GROUPS = {
    _("Name and display"): _SHOWING,
    _("Schedule and limits"): ["interval_hours", "max_pages", "max_pages_per_site", "delay_seconds", "max_depth"],
    _("Only one topic"): _TOPIC,
    _("Which addresses to follow"): ["include", "exclude", "more_sites"],
    _("Interfaces and numbered pages"): ["request_body", "first_page", "last_page"],
    _("Headers and proxy"): ["headers", "clear_headers", "proxy", "clear_proxy"],
    _("How to read its pages"): READING,
}
SETTINGS = ["visibility", *(name for names in _GROUPS.values() for name in names if not name.startswith("clear_"))]
_NUMBERS = ("interval_hours", "max_pages", "max_pages_per_site", "delay_seconds", "first_page")
_CREDENTIALS = {"headers": _("Remove the saved headers"), "proxy": _("Remove the saved proxy")}


@dataclasses.dataclass
class Group:
    title: StrOrPromise
    fields: list[forms.BoundField]

    @property
    def has_errors(self) -> bool:
        return any(field.errors for field in self.fields)


class SourceForm(forms.ModelForm[Source]):
    institution = forms.ChoiceField(
        label=_("Kind of institution"),
        choices=lambda: [("", "—"), *((name, category_name(name)) for name in INSTITUTIONS)],
        required=False,
    )
    region = RegionField()

    def save(self, commit: bool = True) -> Source:
        if "institution" in self.changed_data:
            self.instance.institution_evidence = ""
        describe(super().save())
        return self.instance

    def first_fields(self) -> list[forms.BoundField]:
        return list(self)


class ImportedSourceForm(SourceForm):
    class Meta:
        model = Source
        fields = ["visibility", *_SHOWING]
        help_texts = {"visibility": VISIBILITY_HELP}

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self.fields["visibility"].disabled = self.instance.kind == Source.Kind.WATCH

    def clean_name(self) -> str:
        name: str = self.cleaned_data["name"]
        namesakes = Source.objects.filter(kind=Source.Kind.IMPORT, name=name).exclude(pk=self.instance.pk)
        if not name or (self.instance.kind == Source.Kind.IMPORT and namesakes.exists()):
            raise forms.ValidationError(_("Give it a name that no other imported file has."))
        return name


class WebsiteForm(SourceForm):
    """A site or a topic crawl, as its instance's `kind` says."""

    class Meta:
        model = Source
        fields = SETTINGS
        help_texts = {"visibility": VISIBILITY_HELP, "name": _("Leave it empty to use the site's own name.")}

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self.is_topic = self.instance.kind == Source.Kind.TOPIC
        self.namesake: Source | None = None
        for name, field in self.fields.items():
            field.required &= name not in _NUMBERS
            if isinstance(field.widget, forms.Textarea):
                most = MAX_IDENTIFYING_CHARACTERS if name in ("keywords", "request_body") else MAX_TEXT_CHARACTERS
                field.validators = [*field.validators, MaxLengthValidator(most)]
                field.widget.attrs["rows"] = 3
        self._hide_credentials()
        if self.is_topic:
            self.fields["visibility"] = forms.ChoiceField(
                label=self.fields["visibility"].label,
                choices=[choice for choice in Visibility.choices if choice[0] != Visibility.PUBLISHED],
                help_text=_("A topic crawl roams sites that nobody has checked, so it never publishes by itself."),
            )
        del self.fields["more_sites" if self.is_topic else "max_pages_per_site"]

    def _hide_credentials(self) -> None:
        for name, label in _CREDENTIALS.items():
            self.initial[name] = ""
            self.fields[name].widget.attrs |= {"autocomplete": "off", "spellcheck": "false"}
            if getattr(self.instance, name):
                self.fields[name].help_text = _("Saved, and not shown again. Leave this empty to keep it.")
                self.fields[f"clear_{name}"] = forms.BooleanField(label=label, required=False)

    def first_fields(self) -> list[forms.BoundField]:
        return self._bound(["url", *(_TOPIC if self.is_topic else []), "visibility"])

    def groups(self) -> list[Group]:
        shown = ((title, names) for title, names in _GROUPS.items() if not (self.is_topic and names is _TOPIC))
        return [Group(title, self._bound(names)) for title, names in shown]

    def has_errors_in_groups(self) -> bool:
        return any(group.has_errors for group in self.groups())

    def _bound(self, names: list[str]) -> list[forms.BoundField]:
        return [self[name] for name in names if name in self.fields]

    def clean_unit(self) -> str:
        typed = self.cleaned_data["unit"]
        if typed and not parse_unit(typed):
            raise forms.ValidationError(_("Write it like 元/斤, 元/公斤 or 元/只."))
        return parse_unit(typed) or ""

    def clean_more_sites(self) -> str:
        return checking.addresses(self.cleaned_data["more_sites"])

    def clean_examples(self) -> str:
        return checking.addresses(self.cleaned_data["examples"])

    def clean_keywords(self) -> str:
        return " ".join(re.findall(r"[^\s,，、;；]+", self.cleaned_data["keywords"]))

    def clean_headers(self) -> str:
        return checking.headers(self.cleaned_data["headers"])

    def clean_proxy(self) -> str:
        return checking.proxy(self.cleaned_data["proxy"])

    def clean_request_body(self) -> str:
        return checking.request_body(self.cleaned_data["request_body"])

    def clean(self) -> None:
        data = self.cleaned_data
        for name in _NUMBERS:
            if name in data and data[name] is None:
                data[name] = getattr(self.instance, name)
        for name in _CREDENTIALS:
            if data.get(name) == "" and not data.get(f"clear_{name}"):
                data[name] = getattr(self.instance, name)
        for name in READING:
            if name.endswith("_selector") and data.get(name) and not is_selector(data[name]):
                self.add_error(name, _("This is not a CSS selector."))
        if not self.errors:
            self._check_together(data.get("url", self.instance.url), data)

    def _check_together(self, url: str, data: dict[str, Any]) -> None:
        same = Source.objects.filter(url=url, request_body=data["request_body"], keywords=data["keywords"])
        if data["last_page"] is not None and data["last_page"] < data["first_page"]:
            self.add_error("last_page", _("The last page comes before the first."))
        elif data.get("max_pages_per_site") == 0:
            self.add_error("max_pages_per_site", _("Allow at least one page."))
        elif self.is_topic and not (data["keywords"] or data["examples"]):
            self.add_error("keywords", _("Give some keywords or an example page."))
        elif namesake := same.exclude(pk=self.instance.pk).first():
            self.namesake = namesake
            self.add_error(None, _("This address is already the source “%(name)s”.") % {"name": namesake})


class NewWebsiteForm(WebsiteForm):
    url = forms.CharField(
        label=_("Address"),
        max_length=MAX_URL_CHARACTERS,
        help_text=_("The home page or a list of articles. Collection stays on that site."),
        widget=forms.TextInput({"inputmode": "url", "autofocus": True, "placeholder": "https://"}),
    )

    class Meta(WebsiteForm.Meta):
        fields = ["url", *SETTINGS]

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        if self.is_topic:
            self.fields["url"].help_text = _("Where to start: a page with many links on the topic.")

    def clean_url(self) -> str:
        return checking.address(self.cleaned_data["url"])


def blank_source(kind: str) -> Source:
    return Source(kind=kind, visibility=Visibility.REVIEW if kind == Source.Kind.TOPIC else Visibility.PUBLISHED)


class SourceFileForm(forms.Form):
    file = forms.FileField(label=_("File of sources"), help_text=_("A .toml file, as exported here."))
