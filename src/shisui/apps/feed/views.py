from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse, HttpResponseBadRequest
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from shisui.apps.accounts.access import signed_in
from shisui.apps.catalog.visibility import public_copies
from shisui.apps.feed import history
from shisui.apps.feed.forms import InterestsForm
from shisui.apps.feed.models import Act, Profile
from shisui.apps.feed.recommending import feed_for
from shisui.apps.prices.views import chosen_per
from shisui.apps.search.loading import documents_numbered
from shisui.engine.lexicon.regions import region_name

PER_PAGE = 20
_UNDOING = {"unsave": Act.SAVED, "restore": Act.UNWANTED, "forget": Act.READ}


@never_cache
def feed(request: HttpRequest) -> HttpResponse:
    person = signed_in(request)
    profile = Profile.of(person)
    context = {
        "feed": feed_for(person, chosen_per(request)),
        "profile": profile,
        "place": profile.region and region_name(profile.region),
    }
    return render(request, "feed/feed.html", context)


def interests(request: HttpRequest) -> HttpResponse:
    form = InterestsForm(signed_in(request), request.POST if request.method == "POST" else None)
    if form.is_valid():
        form.save()
        return redirect("feed")
    return render(request, "feed/interests.html", {"form": form})


@never_cache
def traces(request: HttpRequest, act: Act) -> HttpResponse:
    ids = history.traces_of(signed_in(request)).filter(act=act).values_list("document", flat=True)
    page = Paginator(list(ids), PER_PAGE).get_page(request.GET.get("page"))
    context = {
        "page": page,
        "documents": documents_numbered(list(page), public_only=True),
        "act": act.value,
        "undoing": next(name for name, undone in _UNDOING.items() if undone == act),
    }
    return render(request, "feed/traces.html", context)


@require_POST
def mark(request: HttpRequest, pk: int) -> HttpResponse:
    person, action = signed_in(request), request.POST.get("action", "")
    document = get_object_or_404(public_copies().only("pk"), pk=pk)
    if action in _UNDOING:
        history.undo(person, pk, _UNDOING[action])
    elif action == "refuse":
        history.note(person.pk, pk, Act.UNWANTED, timezone.now())
        messages.success(request, _("You will see less like that."))
    elif action != "save":
        return HttpResponseBadRequest()
    elif history.save(person, pk):
        messages.success(request, _("It is among your saved articles."))
    else:
        full = _("You have saved %(most)s articles, which is the most. Remove some first.")
        messages.error(request, full % {"most": history.MOST[Act.SAVED]})
    back = request.POST.get("next", "")
    return redirect(back if back.startswith("/") and url_has_allowed_host_and_scheme(back, None) else document)


def erase(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return render(request, "feed/erase.html")
    history.erase(signed_in(request), saved_too="saved_too" in request.POST)
    messages.success(request, _("Your reading history has been erased."))
    return redirect("feed")
