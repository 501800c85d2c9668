from collections.abc import Callable
from datetime import timedelta
from functools import wraps

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from shisui.apps.accounts.access import signed_in
from shisui.apps.notify import probing
from shisui.apps.notify.carriers.webhook import new_secret
from shisui.apps.notify.channel_forms import ChannelForm, CodeForm, NewChannelForm
from shisui.apps.notify.channels import add_channel
from shisui.apps.notify.models import Channel, Delivery, Kind, Setup
from shisui.apps.notify.topics import topics_for
from shisui.engine.errors import InputError


def of_own_channel(view: Callable[[HttpRequest, Channel], HttpResponse]) -> Callable[[HttpRequest], HttpResponse]:
    """Gives a view the channel that `?channel=` names, if it is this person's, and shows the view's refusals."""

    @wraps(view)
    def found(request: HttpRequest) -> HttpResponse:
        own = {str(channel.pk): channel for channel in Channel.objects.filter(owner=signed_in(request))}
        try:
            if (channel := own.get(request.GET.get("channel", ""))) is None:
                raise InputError(_("You have no such channel."))
            return view(request, channel)
        except InputError as error:
            messages.error(request, str(error))
            return redirect("channels")

    return found


def channels(request: HttpRequest) -> HttpResponse:
    person, setup = signed_in(request), Setup.load()
    own = Channel.objects.filter(owner=person).select_related("destination")
    probes = [probing.last_probe(channel) for channel in own]
    topics = [[topic.label for topic in topics_for(person) if topic.name in channel.topics] for channel in own]
    context = {
        "rows": list(zip(own, topics, probes, strict=True)),
        "kinds": [kind for kind in Kind if setup.offers(kind)],
        "lacks_kinds": not all(setup.offers(kind) for kind in Kind),
        "is_busy": any(map(_is_about_to_go, probes)),
    }
    return render(request, "notify/channels.html", context)


@never_cache
def add(request: HttpRequest, kind: str) -> HttpResponse:
    if kind not in Kind.values or not Setup.load().offers(kind):
        return redirect("channels")
    person = signed_in(request)
    form = NewChannelForm(person, Kind(kind), request.POST or None)
    if form.is_valid():
        secret = {"secret": new_secret()} if kind == Kind.WEBHOOK else {}
        try:
            channel = add_channel(person, kind, **(form.cleaned_data | secret))
        except InputError as error:
            form.add_error(None, str(error))
        else:
            return render(request, "notify/secret.html", secret) if secret else _after_adding(channel)
    return render(request, "notify/channel.html", {"form": form, "heading": Kind(kind).label})


@of_own_channel
def edit(request: HttpRequest, channel: Channel) -> HttpResponse:
    form = ChannelForm(channel.owner, request.POST or None, initial={"name": channel.name, "topics": channel.topics})
    if form.is_valid():
        Channel.objects.filter(pk=channel.pk).update(**form.cleaned_data)
        messages.success(request, _("The settings have been saved."))
        return redirect("channels")
    return render(request, "notify/channel.html", {"form": form, "heading": channel.name, "channel": channel})


@of_own_channel
def confirm(request: HttpRequest, channel: Channel) -> HttpResponse:
    if channel.is_confirmed:
        return redirect("channels")
    if "again" in request.POST:
        probing.send_code(channel)
        return _after_adding(channel)
    form = CodeForm(request.POST or None)
    if form.is_valid():
        try:
            probing.confirm(channel, form.cleaned_data["code"])
            return redirect("channels")
        except InputError as error:
            form.add_error("code", str(error))
    context = {"form": form, "channel": channel, "probe": probing.last_probe(channel)}
    return render(request, "notify/confirm.html", context)


@require_POST
@of_own_channel
def test(request: HttpRequest, channel: Channel) -> HttpResponse:
    probing.send_test(channel)
    return redirect("channels")


@require_POST
@of_own_channel
def remove(request: HttpRequest, channel: Channel) -> HttpResponse:
    channel.delete()
    messages.success(request, _("The channel has been removed."))
    return redirect("channels")


def _after_adding(channel: Channel) -> HttpResponse:
    return redirect("channels" if channel.is_confirmed else reverse("channel-confirm", query={"channel": channel.pk}))


def _is_about_to_go(probe: Delivery | None) -> bool:
    return bool(probe and probe.due_at and timezone.now() - probe.created_at < timedelta(seconds=30))
