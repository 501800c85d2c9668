"""Sources as a TOML file that a person can read, change and hand on. It holds no credentials."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from importlib.resources import files
from typing import Any

import tomli_w
from django.db import models
from django.forms import model_to_dict
from django.utils import timezone
from django.utils.translation import gettext as _

from shisui.apps.collect.checking import without_password
from shisui.apps.collect.forms import SETTINGS, NewWebsiteForm, blank_source
from shisui.apps.sources.models import Source
from shisui.engine.errors import InputError
from shisui.engine.lexicon.regions import region_name
from shisui.engine.text.toml import parse_toml

MAX_FILE_BYTES = 1_000_000
MAX_SOURCES = 2000
_KEYS = list(dict.fromkeys(["name", "url", "kind", "paused", *(name for name in SETTINGS if name != "headers")]))
_LISTS = ("more_sites", "include", "exclude", "keywords", "examples")
_KINDS = (Source.Kind.WEBSITE.value, Source.Kind.TOPIC.value)
Entry = dict[str, Any]


class FaultyFileError(InputError):
    def __init__(self, faults: list[str]) -> None:
        super().__init__("\n".join([_("Nothing was imported."), *faults]))


@dataclass
class Checked:
    new: list[NewWebsiteForm] = field(default_factory=list)
    known: list[Source] = field(default_factory=list)  # left as they are

    def save(self) -> list[Source]:
        for form in self.new:
            source = form.instance
            source.due_at = timezone.now() if source.interval_hours and not source.paused else None
        return [form.save() for form in self.new]


def export_sources() -> str:
    return "\n".join(map(_written, Source.objects.exclude(url="").order_by("pk")))


def read_entries(content: bytes) -> list[Entry]:
    if len(content) > MAX_FILE_BYTES:
        raise FaultyFileError([_("The file is over 1 MB.")])
    try:
        document = parse_toml(content)
    except ValueError as error:
        raise FaultyFileError([_("The file is not valid TOML: %(cause)s") % {"cause": error}]) from error
    entries = document.pop("source", None)
    if document or not isinstance(entries, list) or not all(isinstance(entry, dict) for entry in entries):
        raise FaultyFileError([_("Each source must begin with a line that says [[source]].")])
    if len(entries) > MAX_SOURCES:
        raise FaultyFileError([_("A file may hold at most 2,000 sources.")])
    return entries


def recipes() -> list[Entry]:
    return read_entries(files("shisui.apps.collect").joinpath("recipes.toml").read_bytes())


def check(entries: Iterable[Entry]) -> Checked:
    """Raises with every fault of every source, so that a file is mended in one go."""
    checked, faults, seen = Checked(), [], set()
    for number, entry in enumerate(entries, 1):
        found = list(_faults_of_keys(entry))
        if not found:
            form = _form_for(entry)
            is_valid, source = form.is_valid(), form.instance
            identity = (source.url, source.request_body, source.keywords)
            if form.namesake:
                checked.known.append(form.namesake)
            elif not is_valid:
                found = [f"{key}: {error}" for key, errors in form.errors.items() for error in errors]
            elif identity in seen:
                found = [_("It is in the file twice.")]
            else:
                seen.add(identity)
                checked.new.append(form)
        where = _("Source %(number)s (%(name)s)") % {"number": number, "name": str(entry.get("name", "—"))[:60]}
        faults += [f"{where}: {fault}" for fault in found]
    if faults:
        raise FaultyFileError(faults)
    return checked


def _faults_of_keys(entry: Entry) -> Iterator[str]:
    for key, value in entry.items():
        if key == "headers" or (key == "proxy" and "@" in str(value)):
            yield f"{key}: " + _("Credentials do not belong in a file. Enter them in the source's settings.")
        elif key not in _KEYS:
            yield f"{key[:60]}: " + _("There is no such setting.")
        elif not _has_right_type(key, value):
            yield f"{key}: " + _("Wrong kind of value. Text goes in quotes; numbers, true and false do not.")
        elif key == "kind" and value not in _KINDS:
            yield f"{key}: " + _("Write website or topic.")


def _has_right_type(key: str, value: object) -> bool:
    column = Source._meta.get_field(key)
    if isinstance(column, models.BooleanField):
        return isinstance(value, bool)
    if isinstance(column, models.IntegerField | models.FloatField):
        return type(value) in (int, float)
    return all(isinstance(item, str) for item in (value if key in _LISTS and isinstance(value, list) else [value]))


def _form_for(entry: Entry) -> NewWebsiteForm:
    source = blank_source(entry.get("kind", Source.Kind.WEBSITE))
    source.paused = entry.get("paused", False)
    given = {key: "\n".join(value) if isinstance(value, list) else value for key, value in entry.items()}
    return NewWebsiteForm(model_to_dict(source, SETTINGS) | given, instance=source)


def _written(source: Source) -> str:
    """Only what differs from a new source, and who sees it."""
    blank = Source(visibility="")
    entry = {key: getattr(source, key) for key in _KEYS if getattr(source, key) != getattr(blank, key)}
    entry |= {key: entry[key].split() for key in _LISTS if key in entry}
    entry["url"] = source.url.replace("%7Bpage%7D", "{page}")
    if source.region:
        entry["region"] = region_name(source.region)
    if source.institution_evidence:
        entry.pop("institution", None)  # worked out, and will be again
    note = ""
    if source.proxy != without_password(source.proxy):
        del entry["proxy"]
    if source.headers or (source.proxy and "proxy" not in entry):
        note = "# " + _("Its headers or proxy are left out. Enter them again in its settings.") + "\n"
        entry["paused"] = True  # or else it would start without them
    return f"[[source]]\n{note}{tomli_w.dumps(entry)}"
