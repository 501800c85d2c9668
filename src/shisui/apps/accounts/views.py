from django.contrib.auth import login
from django.contrib.auth.forms import PasswordChangeForm
from django.contrib.auth.views import PasswordChangeView
from django.contrib.messages.views import SuccessMessageMixin
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse_lazy
from django.utils.translation import gettext_lazy as _

from shisui.apps.accounts import first_administrator
from shisui.apps.accounts.forms import AccountForm, ChangePasswordForm
from shisui.apps.accounts.models import Role, User


def setup(request: HttpRequest, token: str) -> HttpResponse:
    if first_administrator.accepts(token):
        form = AccountForm(request.POST or None, instance=User(role=Role.ADMINISTRATOR))
        if not form.is_valid():
            return render(request, "accounts/setup.html", {"form": form})
        administrator = form.save(commit=False)  # hashing is slow, so it stays outside the transaction
        with transaction.atomic():
            if first_administrator.is_needed():  # two people may have opened the link at once
                administrator.save()
                login(request, administrator, "django.contrib.auth.backends.ModelBackend")
                return redirect("source-add")
    return render(request, "accounts/setup_closed.html", status=404)


class ChangePassword(SuccessMessageMixin[PasswordChangeForm], PasswordChangeView):
    form_class = ChangePasswordForm
    template_name = "accounts/password.html"
    success_url = reverse_lazy("account")
    success_message = _("Your password has been changed.")
