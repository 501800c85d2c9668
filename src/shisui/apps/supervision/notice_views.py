from dataclasses import fields

from django.forms import model_to_dict
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from shisui.apps.accounts.access import INSPECTORS, signed_in
from shisui.apps.supervision import beside, notices
from shisui.apps.supervision.forms import NoticeEditForm, NoticeFilter, NoticeForm, ReasonForm, errors_shown_on
from shisui.apps.supervision.models import Notice, Suspension
from shisui.apps.supervision.paging import page_of

LATEST_SUSPENSIONS = 3


def notice_list(request: HttpRequest) -> HttpResponse:
    form = NoticeFilter(request.GET)
    form.is_valid()
    may_write = INSPECTORS.admits(request.user)
    retracted = may_write and "retracted" in request.GET
    context = {
        "form": form,
        "page": page_of(request, notices.find_notices(**form.cleaned_data, retracted=retracted)),
        "suspensions": Suspension.objects.filter(lifted_at=None)[:LATEST_SUSPENSIONS],
        "may_write": may_write,
        "panels": [] if retracted else beside.templates,
    }
    return render(request, "supervision/notices.html", context)


def notice_page(request: HttpRequest, pk: int, revision: int | None = None) -> HttpResponse:
    """Old links to a retracted notice still say that it was retracted, and why; only inspectors see its text."""
    notice = get_object_or_404(Notice, pk=pk)
    may_write = INSPECTORS.admits(request.user)
    is_withheld = bool(notice.retracted_at) and not may_write
    context = {
        "notice": notice,
        "text": notice if revision is None else get_object_or_404(notice.versions, revision=revision),
        "versions": notice.versions.values("revision", "updated_at"),
        "may_write": may_write,
        "is_withheld": is_withheld,
    }
    return render(request, "supervision/notice.html", context, status=410 if is_withheld else 200)


def write(request: HttpRequest) -> HttpResponse:
    inspector = signed_in(request)
    form = NoticeForm(request.POST or None, initial={"issuer": inspector.organisation or ""})
    if form.is_valid():
        with errors_shown_on(form):
            return redirect(notices.publish(inspector, wording_in(form)))
    return render(request, "supervision/notice_form.html", {"form": form})


def edit(request: HttpRequest, pk: int) -> HttpResponse:
    notice = get_object_or_404(Notice, pk=pk)
    form = NoticeEditForm(request.POST or None, initial=model_to_dict(notice))
    if form.is_valid():
        with errors_shown_on(form):
            notices.edit(signed_in(request), notice, wording_in(form), form.cleaned_data["revision"])
            return redirect(notice)
    return render(request, "supervision/notice_form.html", {"form": form, "notice": notice})


def retract(request: HttpRequest, pk: int) -> HttpResponse:
    notice = get_object_or_404(Notice, pk=pk)
    form = ReasonForm(request.POST or None)
    if form.is_valid():
        with errors_shown_on(form):
            notices.retract(signed_in(request), notice, form.cleaned_data["reason"])
            return redirect(notice)
    return render(request, "supervision/retract.html", {"form": form, "notice": notice})


def wording_in(form: NoticeForm) -> notices.Wording:
    return notices.Wording(**{field.name: form.cleaned_data[field.name] for field in fields(notices.Wording)})
