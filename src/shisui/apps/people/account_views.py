"""One's own desk and account."""

from django.contrib import messages
from django.contrib.auth import logout
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from shisui.apps.accounts import personal_data, tokens
from shisui.apps.accounts.access import signed_in
from shisui.apps.accounts.desk import Item, items_for
from shisui.apps.accounts.limits import rate_limited, takes_password
from shisui.apps.accounts.models import User
from shisui.apps.notify.channel_forms import CodeForm
from shisui.apps.notify.probing import sends_sms
from shisui.apps.people import administering, codes
from shisui.apps.people.applying import APPLICANTS
from shisui.apps.people.forms import DetailsForm, MobileForm, PasswordCheckForm, TokenForm
from shisui.apps.people.pages import posted, showing_refusal


@never_cache
def desk(request: HttpRequest) -> HttpResponse:
    person = signed_in(request)
    items = items_for(person)
    tools: dict[str, list[Item]] = {}
    for item in items:
        if item.count is None:
            tools.setdefault(str(item.group or _("Tools")), []).append(item)
    personal = (_("Account"), _("My reading"))  # everyone has these, so the role's own work comes first
    context = {
        "queues": sorted((item for item in items if item.count is not None), key=lambda item: not item.count),
        "tools": sorted(tools.items(), key=lambda group: group[0] in personal),
        "application": person.applications.first(),
        "should_verify": person.mobile and not person.mobile_verified and sends_sms(),
    }
    return render(request, "people/desk.html", context)


@never_cache
def account(request: HttpRequest) -> HttpResponse:
    person = signed_in(request)
    # A copy, so that a refused name does not show in the page around the form.
    form = DetailsForm(request.POST or None, instance=User.objects.get(pk=person.pk))
    if form.is_valid():
        form.instance.save(update_fields=DetailsForm.Meta.fields)
        messages.success(request, _("Saved."))
        return redirect("account")
    return render(request, "people/account.html", {"form": form, "may_apply": APPLICANTS.admits(person)})


@never_cache
@takes_password
def mobile(request: HttpRequest) -> HttpResponse:
    person = signed_in(request)
    form = MobileForm(person, posted(request, "change"), initial={"mobile": person.mobile})
    code_form = CodeForm(posted(request, "verify"))
    with showing_refusal(request):
        if form.is_valid():
            codes.change_mobile(person, form.cleaned_data["mobile"])
            messages.success(request, _("Saved."))
            return redirect("account-mobile")
        if posted(request, "send"):
            codes.send_verification(person)
            messages.success(request, _("A code is on its way. It is valid for 15 minutes."))
            return redirect("account-mobile")
        if code_form.is_valid():
            codes.verify(person, code_form.cleaned_data["code"])
            messages.success(request, _("Your number has been verified."))
            return redirect("account")
    return render(request, "people/mobile.html", {"form": form, "code_form": code_form, "sends_sms": sends_sms()})


@never_cache
@takes_password
def api_tokens(request: HttpRequest) -> HttpResponse:
    person, token = signed_in(request), None
    form = TokenForm(person, request.POST or None)
    if form.is_valid():
        with showing_refusal(request):
            token, form = tokens.issue(person, form.cleaned_data["name"]), TokenForm(person)
    return render(request, "people/tokens.html", {"form": form, "token": token, "tokens": person.api_tokens.all()})


@require_POST
def revoke_token(request: HttpRequest, pk: int) -> HttpResponse:
    get_object_or_404(signed_in(request).api_tokens, pk=pk).delete()
    messages.success(request, _("The token has been revoked."))
    return redirect("account-tokens")


@never_cache
@rate_limited("export", 10, 3600)
def export(request: HttpRequest) -> HttpResponse:
    form = PasswordCheckForm(signed_in(request), request.POST or None)
    if not form.is_valid():
        return render(request, "people/export.html", {"form": form})
    return JsonResponse(
        personal_data.export_all(form.person),
        json_dumps_params={"ensure_ascii": False, "indent": 2},
        headers={"Content-Disposition": 'attachment; filename="shisui-my-data.json"'},
    )


@takes_password
def close(request: HttpRequest) -> HttpResponse:
    form = PasswordCheckForm(signed_in(request), request.POST or None)
    if form.is_valid():
        with showing_refusal(request):
            administering.close(form.person, form.person)
            logout(request)
            messages.success(request, _("The account has been closed and its personal data erased."))
            return redirect("home")
    return render(request, "people/close.html", {"form": form})
