from typing import Any

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils import timezone
from django.views.decorators.cache import never_cache

from shisui.apps.accounts.access import signed_in
from shisui.apps.sensors.alarms.state import limits
from shisui.apps.sensors.models import Channel
from shisui.apps.sensors.monitoring import gauging
from shisui.apps.sensors.monitoring.charts import charts
from shisui.apps.sensors.monitoring.choosing import (
    MOST_CHOSEN,
    address_query,
    chosen_channels,
    chosen_window,
    find_channels,
)
from shisui.apps.sensors.monitoring.forms import SPANS, LiveFilter
from shisui.apps.sensors.monitoring.marks import marks_of
from shisui.apps.sensors.monitoring.periods import moment_of
from shisui.apps.sensors.monitoring.present import present
from shisui.apps.sensors.monitoring.traces import trace
from shisui.apps.sensors.storage import queries
from shisui.apps.sensors.visibility import channels_for

CHANNELS_PER_PAGE = 48
RECENT_READINGS = 20
MOST_OFFERED = 40


@never_cache
def live(request: HttpRequest) -> HttpResponse:
    return render(request, "sensors/monitoring/live.html", _live(request))


@never_cache
def live_values(request: HttpRequest) -> HttpResponse:
    response = render(request, "sensors/monitoring/values.html", _live(request))
    response["X-Live-Values"] = "1"
    return response


def channel(request: HttpRequest, pk: int) -> HttpResponse:
    shown = get_object_or_404(channels_for(signed_in(request)).select_related("point__site"), pk=pk)
    context = _charted(request, [shown], limits(pk))
    period = context["window"].period
    readings = queries.readings(pk, period.start, period.end, limit=RECENT_READINGS, newest_first=True)
    context |= {
        "channel": shown,
        "now": present([shown])[0],
        "readings": [(moment_of(each.time), each, marks_of(each.flags)) for each in readings],
    }
    return render(request, "sensors/monitoring/channel.html", context)


def compare(request: HttpRequest) -> HttpResponse:
    asked, form = chosen_channels(request), LiveFilter(request.GET)
    chosen = asked[:MOST_CHOSEN]
    form.is_valid()
    others = find_channels(signed_in(request), **form.cleaned_data).exclude(pk__in=[each.pk for each in chosen])
    if chosen and not form.cleaned_data.get("q"):
        others = others.filter(point__site__enterprise=chosen[0].point.site.enterprise_id)
    offered = list(others[: MOST_OFFERED + 1])
    context = _charted(request, chosen, []) | {
        "form": form,
        "offered": chosen + offered[:MOST_OFFERED],
        "has_more": len(offered) > MOST_OFFERED,
        "is_too_many": len(asked) > MOST_CHOSEN,
        "most": MOST_CHOSEN,
    }
    return render(request, "sensors/monitoring/compare.html", context)


def _live(request: HttpRequest) -> dict[str, Any]:
    form = LiveFilter(request.GET)
    form.is_valid()
    channels = find_channels(signed_in(request), **form.cleaned_data)
    if form.cleaned_data.get("q"):  # a search reads every name, so do it once rather than again for the count
        found = list(channels.values_list("pk", flat=True)[: CHANNELS_PER_PAGE + 1])
        if len(found) <= CHANNELS_PER_PAGE:
            channels = find_channels(signed_in(request)).filter(pk__in=found)
    page = Paginator(channels, CHANNELS_PER_PAGE).get_page(request.GET.get("page"))
    values = present(sorted(page, key=lambda each: each.point.site_id))
    is_filtered = any(form.cleaned_data.values())
    return {"form": form, "page": page, "values": values, "is_filtered": is_filtered, "at": timezone.now()}


def _charted(request: HttpRequest, channels: list[Channel], levels: list[float]) -> dict[str, Any]:
    window = chosen_window(request, channels)
    traces = [trace(each, window.period) for each in channels]
    return {
        "chosen": channels,
        "window": window,
        "spans": SPANS,
        "charts": charts(traces, window.period, levels),
        "has_limits": bool(levels),
        "marked": sum(each.marked for each in traces),
        "left_out": gauging.left_out([each.pk for each in channels], window.period),
        "export_query": address_query(channels, **window.period.query),
        "window_query": address_query(channels, **window.query),
    }
