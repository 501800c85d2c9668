"""Summaries and downloads, of the channels that the address names."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from shisui.apps.prices.exporting import attachment
from shisui.apps.sensors.monitoring import exporting
from shisui.apps.sensors.monitoring.choosing import MOST_CHOSEN, address_query, chosen_channels, chosen_window
from shisui.apps.sensors.monitoring.forms import ExportForm
from shisui.apps.sensors.monitoring.periods import month_around, now, year_around
from shisui.apps.sensors.monitoring.summaries import By, summaries
from shisui.engine.errors import InputError


def summary(request: HttpRequest) -> HttpResponse:
    """A month of days, or a year of months: the one in which the chosen period ends."""
    channels = chosen_channels(request)
    if not 0 < len(channels) <= MOST_CHOSEN:
        return _to_the_choice(request)
    by: By = "month" if request.GET.get("by") == "month" else "day"
    around = month_around if by == "day" else year_around
    period = around(min(chosen_window(request, channels).period.end - 1, now()))
    context = {
        "by": by,
        "period": period,
        "earlier": around(period.start - 1),
        "later": around(period.end) if period.end < now() else None,
        "tables": [(each, list(summaries(each.pk, period, by).items())[::-1]) for each in channels],
        "export_query": address_query(channels, rows=by, **period.query),
    }
    return render(request, "sensors/monitoring/summary.html", context)


def export(request: HttpRequest) -> HttpResponse:
    channels = chosen_channels(request)
    if not 0 < len(channels) <= MOST_CHOSEN:
        return _to_the_choice(request)
    initial = chosen_window(request, channels).period.query | {"rows": request.GET.get("rows", "readings")}
    form = ExportForm(request.GET if "format" in request.GET else None, initial=initial)
    if form.is_valid():
        format, first = form.cleaned_data["format"], channels[0]
        try:
            content = exporting.file_of(channels, form.period, form.cleaned_data["rows"], format)
        except InputError as error:
            form.add_error(None, str(error))
        else:
            name = f"{first.point.site} {first}" if len(channels) == 1 else str(first.point.site)
            return attachment(content, " ".join(f"{name} {form.period.first:%Y-%m-%d}".split()), format)
    context = {"form": form, "chosen": channels, "limit": f"{exporting.MOST_ROWS:,}"}
    return render(request, "sensors/monitoring/export.html", context)


def _to_the_choice(request: HttpRequest) -> HttpResponse:
    return redirect(reverse("sensor-compare", query=request.GET))
