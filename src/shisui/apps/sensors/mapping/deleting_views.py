"""The way out for someone who imported the wrong file."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from shisui.apps.accounts import audit
from shisui.apps.accounts.access import signed_in
from shisui.apps.sensors.mapping.source_views import changeable_source
from shisui.apps.sensors.monitoring.forms import PeriodForm
from shisui.apps.sensors.storage import correcting
from shisui.apps.sensors.storage.queries import count_of_source

_OVERLAPS_SHOWN = 20


def delete_readings(request: HttpRequest, pk: int) -> HttpResponse:
    """A GET with a period previews what would go, and a POST deletes it."""
    source = changeable_source(request, pk)
    form = PeriodForm(request.POST or request.GET or None)
    context: dict[str, object] = {"source": source, "form": form}
    if form.is_valid():
        period = form.period
        if source.uploads.filter(result=None).exists():
            messages.error(request, _("A file is still being imported. Try again when it has finished."))
        elif request.method == "POST":
            audit.record(request.user, "sensor-source-delete-readings", source, " – ".join(period.query.values()))
            if correcting.finish_soon(correcting.plan_deletion(source, period.start, period.end, signed_in(request))):
                messages.success(request, _("The readings are deleted."))
            else:
                messages.success(request, _("This takes a while, and goes on in the background."))
            return redirect("sensor-source", pk)
        context |= {
            "period": period,
            "count": count_of_source(source, period.start, period.end),
            "imports": source.imports.filter(first__lt=period.end, last__gte=period.start)[:_OVERLAPS_SHOWN],
        }
    return render(request, "sensors/mapping/delete_readings.html", context)
