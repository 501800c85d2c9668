from django.core.paginator import Paginator
from django.db.models import F
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone

from shisui.apps.accounts.access import signed_in
from shisui.apps.notify.outbox import reaches_outside
from shisui.apps.sensors.alarms import acts
from shisui.apps.sensors.alarms.forms import NoteForm
from shisui.apps.sensors.alarms.state import alarms_for, awaiting, described, is_unchecked
from shisui.apps.sensors.alarms.telling import muted_until
from shisui.apps.sensors.apps import ALARM_TOPIC
from shisui.apps.sensors.monitoring.periods import moment_of
from shisui.apps.sensors.storage.queries import latest

ROWS_PER_PAGE = 30
MAX_LISTED = 3000
_MOST_URGENT_FIRST = (F("ended_at").desc(nulls_first=True), F("acknowledged_at").desc(nulls_first=True), "kind", "-pk")


def alarm_list(request: HttpRequest) -> HttpResponse:
    person = signed_in(request)
    alarms, is_history = alarms_for(person), "history" in request.GET
    if not is_history:
        alarms = (alarms.filter(ended_at=None) | awaiting(alarms)).order_by(*_MOST_URGENT_FIRST)
    page = Paginator(described(alarms)[:MAX_LISTED], ROWS_PER_PAGE).get_page(request.GET.get("page"))
    warnings = {"is_unchecked": is_unchecked(), "is_out_of_reach": not reaches_outside([person], ALARM_TOPIC)}
    return render(request, "sensors/alarms/list.html", {"page": page, "is_history": is_history, **warnings})


def alarm_page(request: HttpRequest, pk: int) -> HttpResponse:
    person = signed_in(request)
    alarm = get_object_or_404(described(alarms_for(person)), pk=pk)
    form = NoteForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        acts.acknowledge(person, alarm, form.cleaned_data["note"])
        return redirect(alarm)
    context = {"alarm": alarm, "form": form, "muted_until": muted_until(alarm), "now": timezone.now()}
    if (newest := latest([alarm.channel_id]).get(alarm.channel_id)) and newest.value is not None:
        context |= {"value": alarm.channel.shown(newest.value), "read_at": moment_of(newest.time)}
    return render(request, "sensors/alarms/alarm.html", context)
