from io import BytesIO

from django.conf import settings
from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.core.paginator import Paginator
from django.http import FileResponse, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from shisui.apps.accounts import audit
from shisui.apps.accounts.access import SUPERVISORS
from shisui.apps.briefings.composing import compose
from shisui.apps.briefings.forms import PeriodForm, ScheduleForm
from shisui.apps.briefings.making import make
from shisui.apps.briefings.models import Briefing, Schedule
from shisui.apps.briefings.sections.events import unreleased_in

PER_PAGE = 30
_WORD = "application/vnd.openxmlformats-officedocument.wordprocessingml.document"


def briefings(request: HttpRequest) -> HttpResponse:
    form = PeriodForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        return redirect(make(form.period))
    made = Briefing.objects.only("span", "first_day", "made_at")
    context = {
        "form": form,
        "page": Paginator(made, PER_PAGE).get_page(request.GET.get("page")),
        "schedules": Schedule.objects.exclude(next_first_day=None).order_by("-span"),
    }
    return render(request, "briefings/briefings.html", context)


@never_cache
def briefing(request: HttpRequest, pk: int) -> HttpResponse:
    shown = get_object_or_404(Briefing, pk=pk)
    context = {
        "briefing": shown,
        "content": compose(shown, internal=_asks_for_internal(request)),
        "unreleased": SUPERVISORS.admits(request.user) and unreleased_in(shown.period).count(),
    }
    return render(request, "briefings/briefing.html", context)


@never_cache
def word(request: HttpRequest, pk: int) -> FileResponse:
    from shisui.apps.briefings.word.writing import word_file

    shown, internal = get_object_or_404(Briefing, pk=pk), _asks_for_internal(request)
    file = word_file(compose(shown, internal=internal), settings.SITE_URL or request.build_absolute_uri("/"))
    name = str(shown)
    if internal:
        audit.record(request.user, "briefing-internal", shown)
        name = _("%(title)s (internal)") % {"title": name}
    return FileResponse(BytesIO(file), as_attachment=True, filename=f"{name}.docx", content_type=_WORD)


def schedule(request: HttpRequest) -> HttpResponse:
    form = ScheduleForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        form.save()
        messages.success(request, _("The schedule has been saved."))
        return redirect("briefings")
    return render(request, "briefings/schedule.html", {"form": form})


def _asks_for_internal(request: HttpRequest) -> bool:
    asks = request.GET.get("edition") == "internal"
    if asks and not SUPERVISORS.admits(request.user):
        raise PermissionDenied
    return asks
