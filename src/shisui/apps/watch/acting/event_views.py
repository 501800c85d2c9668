from collections.abc import Callable
from typing import Any

from django.db.models import Q, QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse

from shisui.apps.accounts import audit
from shisui.apps.accounts.access import signed_in
from shisui.apps.accounts.models import User
from shisui.apps.market.models import Listing
from shisui.apps.prices.exporting import attachment
from shisui.apps.supervision.forms import errors_shown_on
from shisui.apps.supervision.paging import page_of
from shisui.apps.supervision.suspensions import has_power_over
from shisui.apps.watch.acting import finding, forms, handling, releasing
from shisui.apps.watch.acting.evidence import spreadsheet_of
from shisui.apps.watch.acting.matching import matches_of
from shisui.apps.watch.acting.namesakes import has_product_of, namesakes_of
from shisui.apps.watch.models import Act, Event, Match
from shisui.engine.extract.records.listing import Side

MOST_LISTINGS = 50
MOST_NAMESAKES = 10
_ACTS: dict[str, tuple[type[forms.ActForm], Callable[..., Event | None]]] = {
    "assign": (forms.AssignForm, handling.assign),
    "verify": (forms.ReasonForm, handling.verify),
    "dismiss": (forms.ReasonForm, handling.dismiss),
    "reopen": (forms.ReasonForm, handling.reopen),
    "withdraw": (forms.ReasonForm, releasing.withdraw),
    "merge": (forms.MergeForm, handling.merge),
    "split": (forms.SplitForm, handling.split),
}


def event_list(request: HttpRequest) -> HttpResponse:
    form, show = forms.EventFilter(request.GET), request.GET.get("show", "")
    events = finding.find_events(**form.cleaned_data, in_market=show == "market") if form.is_valid() else None
    if events is not None and show in ("waiting", "mine"):
        events &= finding.awaiting_someone() if show == "waiting" else finding.in_hands_of(signed_in(request))
    page = page_of(request, Event.objects.none() if events is None else events)
    return render(request, "watch/acting/events.html", {"form": form, "show": show, "page": page})


def event_page(request: HttpRequest, pk: int) -> HttpResponse:
    event, person, sent = Event.objects.filter(pk=pk).first(), signed_in(request), None
    if event is None:
        merged = Act.objects.filter(kind=Act.Kind.MERGED, path=reverse("watch-event", args=[pk])).first()
        if merged is None:
            raise Http404
        return redirect(merged.event)
    if action := _ACTS.get(request.POST.get("action", "")):
        form_class, act = action
        sent = form_class(request.POST)
        if sent.is_valid():
            with errors_shown_on(sent):
                return redirect(act(person, event, **sent.cleaned_data) or event)
        event.refresh_from_db()
    initial = {"assignee": event.assignee_id, "reason": request.POST.get("reason")}
    context = {
        "event": event,
        "sent": sent,
        "page": page_of(request, event.hits.select_related("document").defer("document__text", "failures")),
        "acts": event.acts.select_related("actor"),
        "reason_form": forms.ReasonForm(initial=initial),
        "assign_form": forms.AssignForm(initial=initial),
        "merge_form": forms.MergeForm(),
    }
    return render(request, "watch/acting/event.html", context | _in_the_market(event, person))


def evidence(request: HttpRequest, pk: int) -> HttpResponse:
    event = get_object_or_404(Event, pk=pk)
    audit.record(request.user, "event-exported", event)
    return attachment(spreadsheet_of(event), f"event-{pk}-evidence", "xlsx")


def _in_the_market(event: Event, person: User) -> dict[str, Any]:
    accused, matches = list(event.accused.all()), matches_of(event).select_related("accused", "organisation")
    by_number = Q(pk__in=matches.filter(basis=Match.Basis.NUMBER).values("listing"))
    named = Q(pk__in=matches.values("listing")) | Q(organisation__in=matches.values("organisation"))
    supply = Listing.objects.filter(side=Side.SUPPLY)
    ranked = supply.filter(named).alias(by_number=by_number, by_product=has_product_of(accused))
    listings = _shown(ranked.order_by("-by_number", "-by_product", "-pk"), MOST_LISTINGS)
    shown = list(matches.filter(Q(listing__in=listings) | Q(listing=None)))
    rows = [
        {
            "listing": listing,
            "title": (listing.live or list(listing.versions.all())[-1]).title,
            "matches": [each for each in shown if each.concerns(listing)],
            "may_suspend": listing.live and not listing.suspended and has_power_over(person, listing),
        }
        for listing in listings
    ]
    return {
        "accused": accused,
        "suppliers": [each.organisation for each in shown if each.organisation],
        "rows": rows,
        "is_cut": len(rows) == MOST_LISTINGS,
        "namesakes": [each for each in _shown(namesakes_of(accused), MOST_NAMESAKES) if each not in listings],
    }


def _shown(listings: QuerySet[Listing], most: int) -> list[Listing]:
    return list(listings.prefetch_related("live", "organisation", "owner", "versions")[:most])
