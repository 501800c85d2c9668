"""Correcting one document's labels, and working through those that the classifier was unsure of."""

from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.functional import lazy
from django.utils.translation import gettext_lazy as _

from shisui.apps.catalog.classes import class_names
from shisui.apps.catalog.label_names import SCHEME_TITLES, path_name
from shisui.apps.catalog.labelling import confirm, unsure_documents
from shisui.apps.catalog.models import Document
from shisui.apps.sources.fields import RegionField
from shisui.engine.lexicon.categories import DISCIPLINES, RESOURCE_TYPES

NOT_AGRICULTURAL = "-"
_PREVIEW_CHARACTERS = 600
_DISCIPLINES = [path for name, branches in DISCIPLINES.items() for path in (name, *(f"{name}/{b}" for b in branches))]


def _choice(scheme: str, values: Any) -> forms.ChoiceField:
    choices = [("", "—"), *((value, lazy(path_name, str)(value)) for value in values)]
    return forms.ChoiceField(label=SCHEME_TITLES[scheme], choices=choices, required=False)


def _class_choices() -> list[tuple[str, object]]:
    return [
        *class_names().items(),
        ("", _("Agricultural, with no class")),
        (NOT_AGRICULTURAL, _("Not about agriculture")),
    ]


class ClassForm(forms.Form):
    commodity = forms.ChoiceField(label=SCHEME_TITLES["commodity"], choices=_class_choices, required=False)

    def labels(self) -> dict[str, object]:
        """The class is always confirmed; another label only if the person changed it."""
        changed = {name: self.cleaned_data[name] for name in self.changed_data}
        commodity = self.cleaned_data["commodity"]
        return {**changed, "agricultural": commodity != NOT_AGRICULTURAL, "commodity": commodity}


class LabelsForm(ClassForm):
    discipline = _choice("discipline", _DISCIPLINES)
    resource = _choice("resource", RESOURCE_TYPES)
    region = RegionField()
    product = forms.CharField(
        label=SCHEME_TITLES["product"], max_length=200, required=False, help_text=_("Separated by spaces.")
    )

    def clean_product(self) -> str:
        return "|".join(dict.fromkeys(self.cleaned_data["product"].replace("|", " ").split()))


class AnswerForm(ClassForm):
    document = forms.ModelChoiceField(Document.objects.all())


def labels(request: HttpRequest, pk: int) -> HttpResponse:
    document = get_object_or_404(Document, pk=pk)
    initial = {name: getattr(document, name) for name in ("discipline", "resource", "region")} | {
        "commodity": document.commodity if document.agricultural else NOT_AGRICULTURAL,
        "product": " ".join(document.products),
    }
    form = LabelsForm(request.POST or None, initial=initial)
    if form.is_valid():
        confirm(document, **form.labels())
        messages.success(request, _("The labels have been saved."))
        return redirect(document)
    return render(request, "catalog/labels.html", {"form": form, "document": document})


def unsure(request: HttpRequest) -> HttpResponse:
    """One document at a time, newest first. `before` steps past those that were answered or skipped."""
    form = AnswerForm(request.POST or None)
    if form.is_valid():
        labelled, values = form.cleaned_data["document"], form.labels()
        del values["document"]
        confirm(labelled, **values)
        return redirect(reverse("review-labels", query={"before": labelled.pk}))
    before = request.GET.get("before", "")[:18]
    previous = Document.objects.filter(pk=before).first() if before.isdecimal() else None
    waiting = unsure_documents().select_related("source").order_by("-pk")
    document = (waiting.filter(pk__lt=previous.pk) if previous else waiting).first()
    choices = _class_choices()
    keys = [*"123456789abcdefghijklm"[: len(choices) - 2].ljust(len(choices) - 2), "0", "x"]
    context = {
        "document": document,
        "preview": document and document.text[:_PREVIEW_CHARACTERS],
        "previous": previous,
        "count": waiting.count(),
        "choices": [(key.strip(), *choice) for key, choice in zip(keys, choices, strict=True)],
    }
    return render(request, "catalog/unsure.html", context)
