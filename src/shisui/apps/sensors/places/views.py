from contextlib import suppress
from typing import Any

from django import forms
from django.contrib import messages
from django.core.paginator import Paginator
from django.db import IntegrityError, transaction
from django.db.models import Count, ProtectedError, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from shisui.apps.accounts.access import signed_in
from shisui.apps.sensors.models import Channel, Point, Site
from shisui.apps.sensors.places.forms import ChannelForm, PointForm, SiteForm
from shisui.apps.sensors.places.removing import is_empty
from shisui.apps.sensors.visibility import channels_for, enterprises_for, points_for, sites_for
from shisui.engine.lexicon.regions import region_name

_PAGE_SIZE = 50


def sites(request: HttpRequest) -> HttpResponse:
    person, words = signed_in(request), request.GET.get("q", "").replace("\0", "").strip()[:100]
    found = sites_for(person).filter(Q(name__icontains=words) | Q(enterprise__name__icontains=words))
    found = found.select_related("enterprise").order_by("enterprise__name", "name", "pk")
    page = Paginator(found.prefetch_related("points"), _PAGE_SIZE).get_page(request.GET.get("page"))
    context = {"page": page, "words": words, "has_enterprises": enterprises_for(person).exists()}
    return render(request, "sensors/places/sites.html", context)


def site(request: HttpRequest, pk: int) -> HttpResponse:
    site = get_object_or_404(sites_for(signed_in(request)), pk=pk)
    points = site.points.annotate(channel_count=Count("channels")).order_by("code")
    page = Paginator(points, _PAGE_SIZE).get_page(request.GET.get("page"))
    return render(request, "sensors/places/site.html", {"site": site, "page": page})


def point(request: HttpRequest, pk: int) -> HttpResponse:
    point = get_object_or_404(points_for(signed_in(request)), pk=pk)
    page = Paginator(point.channels.all(), _PAGE_SIZE).get_page(request.GET.get("page"))
    context = {"site": point.site, "point": point, "page": page, "county": region_name(point.code[:6])}
    return render(request, "sensors/places/point.html", context)


def edit_site(request: HttpRequest, pk: int | None = None) -> HttpResponse:
    person = signed_in(request)
    site = get_object_or_404(sites_for(person), pk=pk) if pk is not None else Site()
    form = SiteForm(request.POST or None, instance=site, person=person)
    if _saved(form):
        return redirect(site) if pk else redirect("sensor-point-add", site.pk)
    return _form_page(request, form, _("Change the site") if pk else _("Add a site"), "sensor-site-remove")


def edit_point(request: HttpRequest, pk: int | None = None, site_id: int | None = None) -> HttpResponse:
    person = signed_in(request)
    if pk is None:
        point = Point(site=get_object_or_404(sites_for(person), pk=site_id))
    else:
        point = get_object_or_404(points_for(person), pk=pk)
    form = PointForm(request.POST or None, instance=point)
    if _saved(form):
        return redirect(point)
    title = _("Change the collection point") if pk else _("Add a collection point")
    return _form_page(request, form, title, "sensor-point-remove", site=point.site)


def edit_channel(request: HttpRequest, pk: int | None = None, point_id: int | None = None) -> HttpResponse:
    from shisui.apps.sensors.storage.correcting import range_changed

    person = signed_in(request)
    if pk is None:
        channel = Channel(point=get_object_or_404(points_for(person), pk=point_id))
    else:
        channel = get_object_or_404(channels_for(person), pk=pk)
    form = ChannelForm(request.POST or None, instance=channel)
    if _saved(form):
        if set(form.changed_data) - {"name"}:
            range_changed(channel, person)
        return redirect(channel.point)
    title = _("Change the channel") if pk else _("Add a sensor channel")
    return _form_page(request, form, title, "sensor-channel-remove", site=channel.point.site, point=channel.point)


@require_POST
def remove_site(request: HttpRequest, pk: int) -> HttpResponse:
    return _remove(request, get_object_or_404(sites_for(signed_in(request)), pk=pk), reverse("sensor-setup"))


@require_POST
def remove_point(request: HttpRequest, pk: int) -> HttpResponse:
    point = get_object_or_404(points_for(signed_in(request)), pk=pk)
    return _remove(request, point, point.site.get_absolute_url())


@require_POST
def remove_channel(request: HttpRequest, pk: int) -> HttpResponse:
    channel = get_object_or_404(channels_for(signed_in(request)), pk=pk)
    return _remove(request, channel, channel.point.get_absolute_url())


def _saved(form: forms.ModelForm[Any]) -> bool:
    if not form.is_valid():
        return False
    try:
        with transaction.atomic():
            form.save()
    except IntegrityError:
        form.add_error(None, _("Someone has just taken this name or code. Save again."))
    return not form.errors


def _form_page(
    request: HttpRequest, form: forms.ModelForm[Any], title: str, removal: str, **trail: Site | Point
) -> HttpResponse:
    place = form.instance
    removal_url = reverse(removal, args=[place.pk]) if place.pk and is_empty(place) else ""
    context = {"form": form, "title": title, "removal_url": removal_url, **trail}
    return render(request, "sensors/places/form.html", context)


def _remove(request: HttpRequest, place: Site | Point | Channel, then: str) -> HttpResponse:
    with suppress(ProtectedError):  # filled in the meantime
        if is_empty(place):
            place.delete()
            messages.success(request, _("“%s” has been removed.") % place.name)
            return redirect(then)
    messages.error(request, _("“%s” is not empty, so it cannot be removed.") % place.name)
    return redirect(then)
