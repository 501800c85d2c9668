"""Adding and changing sources, one at a time or from a file."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters

from shisui.apps.catalog.reviewing import apply_keep_all
from shisui.apps.collect import source_files
from shisui.apps.collect.forms import (
    READING,
    ImportedSourceForm,
    NewWebsiteForm,
    SourceFileForm,
    SourceForm,
    WebsiteForm,
    blank_source,
)
from shisui.apps.collect.tasks import collect_soon, reprocess_soon
from shisui.apps.sources.explaining import explain
from shisui.apps.sources.models import Source
from shisui.engine.errors import InputError


@never_cache
@sensitive_post_parameters("headers", "proxy")
def add_source(request: HttpRequest, kind: str = Source.Kind.WEBSITE) -> HttpResponse:
    form = NewWebsiteForm(request.POST or None, instance=blank_source(kind))
    if form.is_valid() and "preview" not in request.POST:
        collect_soon(form.save())
        return redirect(form.instance)
    return _show(request, "collect/source_add.html", form)


@never_cache
@sensitive_post_parameters("headers", "proxy")
def edit_source(request: HttpRequest, pk: int) -> HttpResponse:
    shown = get_object_or_404(Source, pk=pk)
    form = (WebsiteForm if shown.url else ImportedSourceForm)(request.POST or None, instance=shown)
    if not form.is_valid() or "preview" in request.POST:
        return _show(request, "collect/source_edit.html", form)
    apply_keep_all(form.save())
    if "interval_hours" in form.changed_data:
        shown.schedule_next_run()
    if set(READING) & set(form.changed_data) and shown.pages.exists():
        reprocess_soon(shown)
    messages.success(request, _("The settings have been saved."))
    return redirect(shown)


def _show(request: HttpRequest, template: str, form: SourceForm) -> HttpResponse:
    context: dict[str, object] = {"form": form, "source": form.instance}
    if form.is_valid() and form.instance.url:
        from shisui.apps.collect.previewing import preview  # loads the whole extractor

        context["preview"] = preview(form.instance)
        for field in form.fields.values():
            field.widget.attrs.pop("autofocus", None)  # it would scroll past the preview
    return render(request, template, context)


def export_sources(request: HttpRequest) -> HttpResponse:
    headers = {"Content-Disposition": content_disposition_header(True, "sources.toml")}
    return HttpResponse(source_files.export_sources(), "application/toml; charset=utf-8", headers=headers)


def import_sources(request: HttpRequest) -> HttpResponse:
    form = SourceFileForm(request.POST or None, request.FILES or None)
    checked = None
    if form.is_valid():
        try:
            content = form.cleaned_data["file"].read(source_files.MAX_FILE_BYTES + 1)
            checked = source_files.check(source_files.read_entries(content))
        except InputError as error:
            for line in explain(error).splitlines()[:100]:
                form.add_error("file", line)
    if checked is None or "dry_run" in request.POST:
        return render(request, "collect/source_import.html", {"form": form, "checked": checked})
    counts = {"added": len(checked.save()), "known": len(checked.known)}
    messages.success(request, _("Sources added: %(added)s. Already here, and left alone: %(known)s.") % counts)
    return redirect("sources")


def recipes(request: HttpRequest) -> HttpResponse:
    offered = source_files.recipes()
    if request.method == "POST":
        checked = source_files.check(each for each in offered if each["url"] == request.POST.get("url"))
        return redirect(next(iter(checked.save() + checked.known), "source-recipes"))
    added = {source.url: source for source in Source.objects.filter(url__in=[each["url"] for each in offered])}
    return render(request, "collect/recipes.html", {"rows": [(each, added.get(each["url"])) for each in offered]})
