"""The steps that reach the public. Each shows its wording to be approved first."""

from dataclasses import asdict

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from shisui.apps.accounts.access import signed_in
from shisui.apps.supervision.forms import NoticeForm, SuspensionForm, errors_shown_on
from shisui.apps.supervision.notice_views import wording_in
from shisui.apps.supervision.suspensions import require_power_over
from shisui.apps.supervision.visibility import offered_products
from shisui.apps.watch.acting import measures, releasing
from shisui.apps.watch.acting.forms import ReleaseForm
from shisui.apps.watch.models import Event


def release(request: HttpRequest, pk: int) -> HttpResponse:
    event = get_object_or_404(Event, pk=pk)
    initial = asdict(releasing.suggested_wording(event)) | {"revision": event.revision}
    form = ReleaseForm(request.POST or None, initial=initial, links=releasing.links_of(event))
    if form.is_valid():
        revision = form.cleaned_data.pop("revision")
        with errors_shown_on(form):
            releasing.release(signed_in(request), event, revision, releasing.Wording(**form.cleaned_data))
            return redirect(event)
    return render(request, "watch/acting/release.html", {"form": form, "event": event})


def notice(request: HttpRequest, pk: int) -> HttpResponse:
    event, inspector = get_object_or_404(Event, pk=pk), signed_in(request)
    draft = measures.draft_notice(inspector, event, settings.SITE_URL or request.build_absolute_uri("/")[:-1])
    form = NoticeForm(request.POST or None, initial=asdict(draft))
    if form.is_valid():
        with errors_shown_on(form):
            return redirect(measures.publish_notice(inspector, event, wording_in(form)))
    return render(request, "supervision/notice_form.html", {"form": form})


def suspend(request: HttpRequest, pk: int, listing_id: int) -> HttpResponse:
    event, listing = get_object_or_404(Event, pk=pk), get_object_or_404(offered_products(), pk=listing_id)
    require_power_over(request.user, listing)
    form = SuspensionForm(request.POST or None, initial={"reason": releasing.suggested_wording(event).text})
    if form.is_valid():
        with errors_shown_on(form):
            return redirect(measures.suspend(signed_in(request), event, listing, **form.cleaned_data))
    return render(request, "supervision/suspend.html", {"form": form, "listing": listing})
