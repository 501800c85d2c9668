from base64 import b64decode

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from shisui.apps.branding.current import branding, save
from shisui.apps.branding.forms import BrandingForm


def edit(request: HttpRequest) -> HttpResponse:
    form = BrandingForm(branding(), request.POST or None, request.FILES or None)
    if form.is_valid():
        save(form.branding())
        messages.success(request, _("The settings have been saved."))
        return redirect("branding")
    return render(request, "branding/edit.html", {"form": form})


def logo(request: HttpRequest) -> HttpResponse:
    present = branding()
    if not present.logo:
        return redirect(present.logo_url)
    headers = {"Cache-Control": "public, max-age=604800"}  # pages link to it by its checksum
    return HttpResponse(b64decode(present.logo), content_type="image/jpeg", headers=headers)
