"""Released events, as everyone sees them."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from shisui.apps.accounts.models import User
from shisui.apps.supervision.forms import WordsFilter
from shisui.apps.supervision.paging import page_of
from shisui.apps.watch.acting.releasing import find_released
from shisui.apps.watch.models import Event
from shisui.apps.watch.visibility import released_about, released_events


def warning_list(request: HttpRequest) -> HttpResponse:
    form = WordsFilter(request.GET)
    form.is_valid()
    events, ours = find_released(**form.cleaned_data), False
    if "ours" in request.GET and isinstance(request.user, User):
        events, ours = events & released_about(request.user), True
    return render(request, "watch/acting/warnings.html", {"form": form, "ours": ours, "page": page_of(request, events)})


def warning_page(request: HttpRequest, pk: int) -> HttpResponse:
    """An old link to a withdrawn warning says so, and nothing more."""
    if Event.objects.filter(pk=pk, released_at=None).exclude(public_title="").exists():
        return render(request, "watch/acting/withdrawn.html", status=410)
    return render(request, "watch/acting/warning.html", {"event": get_object_or_404(released_events(), pk=pk)})
