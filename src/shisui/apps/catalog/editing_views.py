from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext_lazy as _

from shisui.apps.catalog.editing import blank_document, save_edited
from shisui.apps.catalog.models import MAX_TITLE_CHARACTERS, Document
from shisui.engine.text.masking import mask_personal_numbers


class DocumentForm(forms.ModelForm[Document]):
    title = forms.CharField(label=_("Title"), max_length=MAX_TITLE_CHARACTERS)
    text = forms.CharField(
        label=_("Text"),
        widget=forms.Textarea({"rows": 16}),
        help_text=_("One paragraph a line. Rows pasted from a spreadsheet become a table."),
    )
    published_at = forms.DateTimeField(
        label=_("Date"), required=False, widget=forms.DateTimeInput({"type": "datetime-local"}, "%Y-%m-%dT%H:%M")
    )
    publisher = forms.CharField(label=_("Publisher"), max_length=200, required=False)
    number = forms.CharField(label=_("Document number"), max_length=100, required=False)
    pinned = forms.BooleanField(label=_("Pin it to the top of the home page and its class"), required=False)
    consent = forms.BooleanField(
        label=_("Show personal numbers as typed"),
        required=False,
        help_text=_("Only with their owners' consent. Otherwise mobile, ID and bank numbers are masked."),
    )
    version = forms.CharField(widget=forms.HiddenInput, required=False)

    class Meta:
        model = Document
        fields = ["title", "text", "published_at", "publisher", "number", "pinned"]

    def __init__(self, data: Any, instance: Document) -> None:
        initial = {"version": str(instance.edited_at), "consent": mask_personal_numbers(instance.text) != instance.text}
        super().__init__(data, instance=instance, initial=initial)

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        if data["version"] != self.initial["version"]:
            self.data = {**self.data.dict(), "version": self.initial["version"]}  # type: ignore[attr-defined]
            raise forms.ValidationError(_("Someone else has edited it meanwhile. Save again to replace their version."))
        for name in data.keys() & {"title", "text", "publisher"}:
            text = data[name].replace("\r\n", "\n")
            data[name] = text if data["consent"] else mask_personal_numbers(text)
        return data


def edit(request: HttpRequest, pk: int | None = None) -> HttpResponse:
    document = get_object_or_404(Document, pk=pk) if pk else blank_document()
    form = DocumentForm(request.POST or None, document)
    if form.is_valid():
        save_edited(document)
        messages.success(request, _("The document has been saved."))
        return redirect(document)
    return render(request, "catalog/edit.html", {"form": form, "document": document})
