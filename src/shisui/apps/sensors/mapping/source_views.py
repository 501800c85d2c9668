from pathlib import PureWindowsPath

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.core.paginator import Paginator
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_POST

from shisui.apps.accounts import audit
from shisui.apps.accounts.access import signed_in
from shisui.apps.sensors.connectors import connector_of
from shisui.apps.sensors.mapping import sources
from shisui.apps.sensors.mapping.bindings import doubts_of, settle_doubts
from shisui.apps.sensors.mapping.source_forms import PointForm, SourceForm
from shisui.apps.sensors.mapping.states import state_of
from shisui.apps.sensors.models import Binding, DataSource, Upload
from shisui.apps.sensors.pulling.schedule import read_now
from shisui.apps.sensors.visibility import points_for, sources_for
from shisui.apps.sources.explaining import explain
from shisui.engine.errors import InputError

Kind = DataSource.Kind
_SUITS = {
    Kind.UPLOAD: gettext_lazy("A file exported from a logger or from the vendor's software."),
    Kind.FOLDER: gettext_lazy("The vendor's software writes files into a folder on this server."),
    Kind.ADDRESS: gettext_lazy("The files can be downloaded from an address."),
    Kind.DATABASE: gettext_lazy("The vendor's software keeps its readings in MySQL, PostgreSQL or SQLite."),
    Kind.PUSH: gettext_lazy("A gateway or device sends its readings to this site."),
    Kind.MQTT: gettext_lazy("The devices publish their readings to a broker."),
    Kind.MODBUS: gettext_lazy("A controller or serial server is asked for its registers."),
}


def changeable_source(request: HttpRequest, pk: int | str) -> DataSource:
    person = signed_in(request)
    source = get_object_or_404(sources_for(person).select_related("point__site"), pk=pk)
    if not sources.may_change(person, source.kind):
        raise PermissionDenied
    return source


def listing(request: HttpRequest) -> HttpResponse:
    person = signed_in(request)
    form = PointForm(request.GET if "point" in request.GET else None, person=person)
    if form.is_valid():
        return redirect("sensor-source-add", form.cleaned_data["point"].pk)
    found = sources_for(person).select_related("point__site__enterprise").defer("cursor", "options")
    page = Paginator(found.order_by("point__site__enterprise", "point", "pk"), 50).get_page(request.GET.get("page"))
    doubted = set(Binding.objects.filter(source__in=list(page)).exclude(doubt="").values_list("source", flat=True))
    rows = [(source, state_of(source, person, has_doubts=source.pk in doubted)) for source in page]
    context = {"page": page, "rows": rows, "form": form, "has_points": points_for(person).exists()}
    return render(request, "sensors/mapping/sources.html", context)


def detail(request: HttpRequest, pk: int) -> HttpResponse:
    person = signed_in(request)
    source = get_object_or_404(sources_for(person).select_related("point__site"), pk=pk)
    may_change = sources.may_change(person, source.kind)
    page = Paginator(source.imports.all(), 10).get_page(request.GET.get("page"))
    for each in page:
        if not may_change:
            each.name = PureWindowsPath(each.name).name if source.kind == Kind.FOLDER else ""
            each.faults = [fault for fault in each.faults if fault[0]]  # one with no line may name a path
    doubts = doubts_of(source)
    context = {
        "source": source,
        "state": state_of(source, person, has_doubts=bool(doubts)),
        "doubts": list(map(explain, doubts.values())),
        "connector": connector_of(source.kind),
        "may_change": may_change,
        "bindings": source.bindings.select_related("channel__point__site"),
        "uploads": source.uploads.filter(result=None),
        "page": page,
    }
    return render(request, "sensors/mapping/source.html", context)


def add(request: HttpRequest, pk: int) -> HttpResponse:
    person = signed_in(request)
    point = get_object_or_404(points_for(person), pk=pk)
    kind = request.GET.get("kind", "")
    if kind not in Kind.values:
        kinds = [(each, suits) for each, suits in _SUITS.items() if sources.may_change(person, each)]
        return render(request, "sensors/mapping/kinds.html", {"point": point, "kinds": kinds})
    if not sources.may_change(person, kind):
        raise PermissionDenied
    return _edit(request, DataSource(point=point, kind=kind))


def edit(request: HttpRequest, pk: int) -> HttpResponse:
    return _edit(request, changeable_source(request, pk))


def _edit(request: HttpRequest, source: DataSource) -> HttpResponse:
    person, data = signed_in(request), request.POST if request.method == "POST" else None
    form = SourceForm(data, instance=source)
    options = connector_of(source.kind).form(data, person=person, source=source)
    # Options left alone are not judged again: an enterprise may rename a source at an administrator's address.
    has_new_options = not source.pk or options.has_changed()
    if not form.is_valid() or (has_new_options and not sources.accepts(options)):
        return render(request, "sensors/mapping/edit.html", {"source": source, "form": form, "options": options})
    action = "sensor-source-edit" if source.pk else "sensor-source-add"
    with transaction.atomic():
        if has_new_options:
            sources.save_options(options)
        else:
            source.save(update_fields=list(form.fields))
        audit.record(person, action, source)
    if connector_of(source.kind).poll:
        read_now(source)
    return redirect("sensor-source", source.pk)


@require_POST
def act(request: HttpRequest, pk: int) -> HttpResponse:
    source, action = changeable_source(request, pk), request.POST.get("action")
    if action in ("pause", "resume"):
        sources.set_paused(source, action == "pause")
        audit.record(request.user, "sensor-source-act", source, action)
    if action == "settle":
        settle_doubts(source)
        audit.record(request.user, "sensor-source-mapping", source)
    if action in ("read", "resume") and connector_of(source.kind).poll:
        read_now(source)
        messages.success(request, _("It will be read in a moment."))
    return redirect("sensor-source", pk)


def remove(request: HttpRequest, pk: int) -> HttpResponse:
    source = changeable_source(request, pk)
    if request.method != "POST":
        return render(request, "sensors/mapping/remove.html", {"source": source})
    with transaction.atomic():
        audit.record(request.user, "sensor-source-remove", source)
        sources.remove(source)
    messages.success(request, _("The source is removed. Its readings are kept."))
    return redirect("sensor-sources")


def mapping_file(request: HttpRequest, pk: int) -> HttpResponse:
    from shisui.apps.sensors.mapping import files

    source = changeable_source(request, pk)
    if request.method != "POST":
        disposition = content_disposition_header(True, f"{' '.join(source.name.split())}.toml") or ""
        return HttpResponse(
            files.dump(source), "application/toml; charset=utf-8", headers={"Content-Disposition": disposition}
        )
    try:
        if not (given := request.FILES.getlist("file")):
            raise InputError(_("Choose a file."))
        files.load(source, given[0].read(files.MAX_FILE_BYTES + 1))
    except InputError as error:
        messages.error(request, explain(error))
    else:
        audit.record(request.user, "sensor-source-file", source)
        messages.success(request, _("The mapping is saved."))
    return redirect("sensor-source", pk)


def progress(request: HttpRequest, pk: int) -> HttpResponse:
    uploads = Upload.objects.filter(source__in=sources_for(signed_in(request)))
    upload = get_object_or_404(uploads.select_related("source__point__site", "result"), pk=pk)
    return render(request, "sensors/mapping/progress.html", {"sent": upload, "source": upload.source})
