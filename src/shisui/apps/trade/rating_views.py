from functools import partial

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.core.paginator import Paginator
from django.db.models import Q, QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from shisui.apps.accounts.access import signed_in
from shisui.apps.accounts.limits import rate_limited
from shisui.apps.market.models import Listing
from shisui.apps.market.visibility import listings_for
from shisui.apps.people.pages import showing_refusal
from shisui.apps.trade import moderating, ratings
from shisui.apps.trade.forms import HidingForm, RatingForm, ReplyForm
from shisui.apps.trade.models import Rating

RATINGS_PER_PAGE = 20
_FILTERS = {
    "low": Q(stars__lte=2),
    "hidden": ~Q(hidden_because="", reply_hidden_because=""),
    "unanswered": Q(reply="") & ~Q(comment=""),
}


def of_listing(request: HttpRequest, pk: int) -> HttpResponse:
    listing = get_object_or_404(listings_for(request.user), pk=pk)
    found = ratings.ratings_for(request.user).filter(listing=listing)
    return _list(request, found, listing=listing, may_reply=listing.is_run_by(request.user))


def received(request: HttpRequest) -> HttpResponse:
    return _list(request, ratings.received_by(signed_in(request)), may_reply=True)


def everyones(request: HttpRequest) -> HttpResponse:
    return _list(request, ratings.ratings_for(request.user))


@rate_limited("ratings", 10, 3600)
def rate(request: HttpRequest, pk: int) -> HttpResponse:
    person = signed_in(request)
    listing = get_object_or_404(listings_for(person), pk=pk)
    if not ratings.may_rate(person, listing):
        raise PermissionDenied
    form = RatingForm(request.POST if request.method == "POST" else None)
    if form.carried_out(partial(ratings.rate, person, listing)):
        messages.success(request, _("Thank you. Your rating is published."))
        return redirect("listing-ratings", pk)
    return render(request, "trade/rate.html", {"listing": listing, "form": form})


@rate_limited("replies", 60, 3600)
def reply(request: HttpRequest, pk: int) -> HttpResponse:
    person = signed_in(request)
    rating = get_object_or_404(ratings.received_by(person), pk=pk)
    form = ReplyForm(request.POST if request.method == "POST" else None)
    if form.carried_out(partial(ratings.reply, person, rating)):
        messages.success(request, _("Your reply is published."))
        return redirect("listing-ratings", rating.listing_id)
    return render(request, "trade/reply.html", {"rating": rating, "form": form})


def hide(request: HttpRequest, pk: int, part: str) -> HttpResponse:
    rating = get_object_or_404(Rating, pk=pk)
    form = HidingForm(request.POST if request.method == "POST" else None)
    if form.carried_out(partial(moderating.hide, signed_in(request), rating, part=_part(part))):
        messages.success(request, _("Hidden. It is kept, and can be shown again."))
        return redirect("listing-ratings", rating.listing_id)
    return render(request, "trade/hide.html", {"rating": rating, "part": part, "form": form})


@require_POST
def show_again(request: HttpRequest, pk: int, part: str) -> HttpResponse:
    rating = get_object_or_404(Rating, pk=pk)
    with showing_refusal(request):
        moderating.show_again(signed_in(request), rating, _part(part))
    return redirect("listing-ratings", rating.listing_id)


@require_POST
def set_popular(request: HttpRequest, pk: int) -> HttpResponse:
    listing = get_object_or_404(Listing, pk=pk)
    with showing_refusal(request):
        moderating.set_popular(signed_in(request), listing, popular=request.POST.get("popular") == "yes")
    return redirect(listing)


def _list(request: HttpRequest, found: QuerySet[Rating], **context: object) -> HttpResponse:
    show = request.GET.get("show", "")
    page = Paginator(found.filter(_FILTERS.get(show, Q())), RATINGS_PER_PAGE).get_page(request.GET.get("page"))
    return render(request, "trade/ratings.html", {"page": page, "show": show, **context})


def _part(name: str) -> moderating.Part:
    try:
        return moderating.Part(name)
    except ValueError:
        raise Http404 from None
