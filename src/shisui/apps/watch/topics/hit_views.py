from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _

from shisui.apps.accounts.access import signed_in
from shisui.apps.catalog.views import blocks_of
from shisui.apps.supervision.forms import errors_shown_on
from shisui.apps.supervision.paging import page_of
from shisui.apps.watch.gathering.entering import enter
from shisui.apps.watch.gathering.scanning import correct
from shisui.apps.watch.models import Hit
from shisui.apps.watch.topics.forms import EntryForm, HitFilter, StanceForm


def hit_list(request: HttpRequest) -> HttpResponse:
    form = HitFilter(request.GET)
    page = page_of(request, form.hits().values_list("pk", flat=True))  # so that skipped rows are never read
    hits = Hit.objects.filter(pk__in=list(page)).select_related("document").defer("document__text", "failures")
    return render(request, "watch/topics/hits.html", {"form": form, "page": page, "hits": hits.order_by("-at", "-pk")})


def hit_page(request: HttpRequest, pk: int) -> HttpResponse:
    hits = Hit.objects.select_related("document", "event", "page", "later_page", "entered_by", "corrected_by")
    hit = get_object_or_404(hits.defer("page__compressed", "later_page__compressed"), pk=pk)
    form = StanceForm(request.POST or None, initial={"stance": hit.stance})
    if form.is_valid():
        correct(signed_in(request), hit, form.cleaned_data["stance"])
        messages.success(request, _("The stance is saved, and no later scan will change it."))
        return redirect("watch-hit", pk)
    groups = {
        "firms": _("Firms named"),
        "products": _("Products named"),
        "substances": _("Substances named"),
        "numbers": _("Numbers named"),
        "places": _("Places named"),
    }
    names = [(label, hit.names[group]) for group, label in groups.items() if hit.names.get(group)]
    context = {"hit": hit, "form": form, "names": names, "blocks": blocks_of(hit.document.text)}
    return render(request, "watch/topics/hit.html", context)


def enter_by_hand(request: HttpRequest) -> HttpResponse:
    form = EntryForm(request.POST or None)
    if form.is_valid():
        with errors_shown_on(form):
            return redirect("watch-hit", enter(signed_in(request), **form.cleaned_data).pk)
    return render(request, "watch/topics/enter.html", {"form": form})
