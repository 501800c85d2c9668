"""From a file or a sample to a saved mapping. Loaded on first use, since it needs the file readers."""

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from shisui.apps.accounts.access import signed_in
from shisui.apps.sensors.connectors import connector_of
from shisui.apps.sensors.mapping import column_fields, drafts, importing, kept
from shisui.apps.sensors.mapping.column_fields import Options
from shisui.apps.sensors.mapping.layout_form import LayoutForm
from shisui.apps.sensors.mapping.preview import first_batch, preview
from shisui.apps.sensors.mapping.sheet import Sheet
from shisui.apps.sensors.mapping.source_forms import PointForm, UploadForm
from shisui.apps.sensors.mapping.source_views import changeable_source
from shisui.apps.sensors.mapping.sources import may_change
from shisui.apps.sensors.models import DataSource, Draft
from shisui.apps.sensors.pulling.schedule import read_now
from shisui.apps.sensors.visibility import points_for, sources_for
from shisui.apps.sources.explaining import explain
from shisui.engine.errors import InputError
from shisui.engine.readings.batch import Batch
from shisui.engine.readings.quantities import OTHER, QUANTITIES

_FAULTS_SHOWN = 10


def upload(request: HttpRequest) -> HttpResponse:
    person, source = signed_in(request), _upload_source(request, request.GET.get("source", ""))
    given = (request.POST, request.FILES) if request.method == "POST" else ()
    form = UploadForm(*given, person=person, initial={"point": request.GET.get("point")})
    if source:
        del form.fields["point"]
    if not form.is_valid():
        context = {"form": form, "source": source, "has_points": points_for(person).exists()}
        return render(request, "sensors/mapping/upload.html", context)
    file = form.cleaned_data["file"]
    draft = drafts.start_upload(person, file, file.name)
    if source:
        drafts.send_to_source(draft, source)
    elif point := form.cleaned_data["point"]:
        drafts.send_to_point(draft, point)
    is_known = draft.source and drafts.matches(draft).filter(pk=draft.source.pk).exists()
    return redirect("sensor-upload-place" if is_known or not draft.point else "sensor-source-mapping", draft.pk)


def place(request: HttpRequest, pk: int) -> HttpResponse:
    """The person always names the point, even for a file that only one source has seen the like of."""
    draft = _own_draft(request, pk)
    if not draft or not draft.file or (draft.source and draft.source.kind != DataSource.Kind.UPLOAD):
        return _gone(request)
    form = PointForm(request.POST if "point" in request.POST else None, person=draft.person)
    if form.is_valid():
        drafts.send_to_point(draft, form.cleaned_data["point"])
        return redirect("sensor-source-mapping", pk)
    if source := _upload_source(request, request.POST.get("into") or request.POST.get("check", "")):
        drafts.send_to_source(draft, source)
        sheet = Sheet(draft, source.point)
        if "into" in request.POST and sheet.is_as_saved:
            return _confirm(request, sheet)
        if "into" in request.POST:
            messages.warning(request, _("This file differs from the last one, so check its mapping."))
        return redirect("sensor-source-mapping", pk)
    matches = [draft.source] if draft.source else drafts.matches(draft)[: drafts.MAX_MATCHES]
    return render(request, "sensors/mapping/place.html", {"draft": draft, "form": form, "matches": matches})


@require_POST
def start(request: HttpRequest, pk: int) -> HttpResponse:
    person, source = signed_in(request), changeable_source(request, pk)
    try:
        draft = drafts.start_change(person, source, with_sample=True)
    except InputError as error:
        messages.error(request, _("No sample could be read: %(cause)s") % {"cause": explain(error)})
        if source.layout is None:
            return redirect("sensor-source", pk)
        draft = drafts.start_change(person, source, with_sample=False)
    return redirect("sensor-source-mapping", draft.pk)


def mapping(request: HttpRequest, pk: int) -> HttpResponse:
    draft = _own_draft(request, pk)
    if not draft:
        return _gone(request)
    if not draft.point:
        return redirect("sensor-upload-place", pk)
    sheet = Sheet(draft, draft.point)
    layout = LayoutForm(
        request.POST if request.method == "POST" else None, stated=draft.stated, proposal=sheet.proposal
    )
    if request.method != "POST":
        return _show(request, sheet, layout)
    if "discard" in request.POST:
        kept.discard(draft)
        return redirect("sensor-sources")
    if "afresh" in request.POST:
        draft.stated = {}
        draft.save()
        return redirect(request.path)
    return _take(request, sheet, layout)


def _take(request: HttpRequest, sheet: Sheet, layout: LayoutForm) -> HttpResponse:
    draft, page = sheet.draft, request.POST.get("page") or request.GET.get("page", "")
    column_fields.take_columns(sheet, request.POST)
    if column_fields.take_new_key(sheet, request.POST):
        page = column_fields.page_of(len(sheet.rows))
    draft.settled = [doubt.mark for doubt in sheet.doubts if doubt.mark in request.POST.getlist("settled")]
    has_new_layout = bool(draft.file) and layout.has_changed()
    if has_new_layout and layout.is_valid():
        draft.stated = layout.stated()
    draft.save()
    if has_new_layout and layout.errors:
        return _show(request, Sheet(draft, sheet.point), layout)
    if "confirm" in request.POST and has_new_layout:
        messages.warning(request, _("The layout has changed. Check the preview, and confirm again."))
    elif "confirm" in request.POST:
        sheet, stored = Sheet(draft, sheet.point, sheet.proposal), request.POST.get("stored")
        times = request.POST.get("times")
        if sheet.is_ready and (stored or not sheet.changed_with_readings) and (times or not sheet.shifts_readings):
            return _confirm(request, sheet, with_stored=stored == "all", were_misread=times == "misread")
        messages.error(request, _("Nothing is saved yet. Settle what is marked below first."))
        page = next((column_fields.page_of(number) for number, row in enumerate(sheet.rows) if row.fault), page)
    return redirect(f"{request.path}?page={page if page.isdecimal() else 1}")


def _show(request: HttpRequest, sheet: Sheet, layout: LayoutForm) -> HttpResponse:
    page = Paginator(sheet.rows, column_fields.PAGE).get_page(request.GET.get("page"))
    try:
        batch = first_batch(sheet)
    except InputError as error:
        batch, sheet.fault = Batch(), explain(error)
    targets, quantities = Options(column_fields.targets(sheet)), Options(column_fields.quantities())
    rows = [
        {
            "row": row,
            "mark": column_fields.mark_of(row.choice.key),
            "targets": targets.selecting(column_fields.target_of(row.choice)),
            "quantities": quantities.selecting(row.choice.quantity or OTHER),
            "measure": QUANTITIES[row.choice.quantity or OTHER],
            "preview": preview(sheet, row, batch),
        }
        for row in page
    ]
    context = {"sheet": sheet, "draft": sheet.draft, "layout": layout, "page": page, "rows": rows}
    return render(request, "sensors/mapping/mapping.html", context | {"faults": batch.faults[:_FAULTS_SHOWN]})


def _confirm(request: HttpRequest, sheet: Sheet, **answers: bool) -> HttpResponse:
    try:
        source, waiting = drafts.confirm(sheet, **answers)
    except InputError as error:
        messages.error(request, explain(error))
        return redirect("sensor-source-mapping", sheet.draft.pk)
    if waiting:
        importing.begin(waiting)
        return redirect("sensor-upload-progress", waiting.pk)
    if connector_of(source.kind).poll:
        read_now(source)
    messages.success(request, _("The mapping is saved."))
    return redirect("sensor-source", source.pk)


def _own_draft(request: HttpRequest, pk: int) -> Draft | None:
    """None when it has been confirmed or cleared, as when the browser goes back to its page."""
    person = signed_in(request)
    draft = Draft.objects.filter(pk=pk).select_related("source", "point__site").first()
    if not draft:
        return None
    is_open = not draft.point or points_for(person).filter(pk=draft.point.pk).exists()
    if draft.person_id != person.pk or not is_open or (draft.source and not may_change(person, draft.source.kind)):
        raise PermissionDenied
    return draft if not draft.file or kept.path_of(draft.file).exists() else None


def _gone(request: HttpRequest) -> HttpResponse:
    messages.warning(request, _("That page has been confirmed already, or was left for over a day."))
    return redirect("sensor-sources")


def _upload_source(request: HttpRequest, pk: str) -> DataSource | None:
    sources = sources_for(signed_in(request)).filter(kind=DataSource.Kind.UPLOAD)
    return get_object_or_404(sources, pk=pk[:18]) if pk.isdecimal() else None
