from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from shisui.apps.notify.channels import failing, retry
from shisui.apps.notify.models import Delivery, Setup
from shisui.apps.notify.setup_forms import MailForm, SmsForm

ROWS_PER_PAGE = 50
_FORMS = {"mail": MailForm, "sms": SmsForm}


def setup(request: HttpRequest) -> HttpResponse:
    part = request.POST.get("part", "")
    forms = {name: form(request.POST if name == part else None, instance=Setup.load()) for name, form in _FORMS.items()}
    if part in forms and forms[part].is_valid():
        forms[part].save()
        messages.success(request, _("The settings have been saved."))
        return redirect("notify-setup")
    return render(request, "notify/setup.html", {"forms": forms, "setup": Setup.load()})


def outbox(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        messages.success(request, _("Messages queued again: %(count)d.") % {"count": retry(failing())})
        return redirect("outbox")
    failures = failing().select_related("destination", "recipient").defer("body").order_by("-pk")
    context = {
        "page": Paginator(failures, ROWS_PER_PAGE).get_page(request.GET.get("page")),
        "waiting": Delivery.objects.filter(due_at__isnull=False).count(),
    }
    return render(request, "notify/outbox.html", context)
