from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import Count
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from shisui.apps.accounts.access import signed_in
from shisui.apps.sensors.alarms import acts
from shisui.apps.sensors.alarms.forms import MuteForm, RosterForm, RuleForm, SilenceForm
from shisui.apps.sensors.alarms.rosters import hearers
from shisui.apps.sensors.alarms.state import rules_for
from shisui.apps.sensors.alarms.suggestions import SUGGESTIONS
from shisui.apps.sensors.models import Channel, DataSource, Rule, Site, Watch
from shisui.apps.sensors.visibility import channels_for, sites_for

SITES_PER_PAGE = 30
CHANNELS_PER_PAGE = 60
_USUAL_HOLD_MINUTES = 2
_MUTABLE = {"rule": rules_for, "channel": channels_for, "site": sites_for}


def sites(request: HttpRequest) -> HttpResponse:
    found = sites_for(signed_in(request)).select_related("enterprise").order_by("enterprise", "name")
    page = Paginator(found, SITES_PER_PAGE).get_page(request.GET.get("page"))
    rules = Rule.objects.filter(channel__point__site__in=[site.pk for site in page]).order_by()
    counts = dict(rules.values_list("channel__point__site").annotate(Count("pk")))
    rows = [(site, counts.get(site.pk, 0)) for site in page]
    return render(request, "sensors/alarms/sites.html", {"page": page, "rows": rows})


def site_rules(request: HttpRequest, pk: int) -> HttpResponse:
    site = get_object_or_404(sites_for(signed_in(request)), pk=pk)
    channels = Channel.objects.filter(point__site=site).select_related("point", "watch").prefetch_related("rules")
    page = Paginator(channels.order_by("point", "pk"), CHANNELS_PER_PAGE).get_page(request.GET.get("page"))
    return _render(request, "site", site, page=page)


def channel_rules(request: HttpRequest, pk: int) -> HttpResponse:
    person = signed_in(request)
    channel = get_object_or_404(channels_for(person), pk=pk)
    watch = Watch.objects.filter(channel=channel).first() or Watch(channel=channel)
    form = SilenceForm(_posted(request), initial={"silence_minutes": watch.silence_minutes})
    if form.is_valid():
        acts.set_silence(person, channel, form.cleaned_data["silence_minutes"])
        return _saved(request, channel)
    is_live = channel.bindings.exclude(source__kind=DataSource.Kind.UPLOAD).exists()
    return _render(request, "channel", channel.point.site, channel=channel, watch=watch, form=form, is_live=is_live)


def add_rule(request: HttpRequest, pk: int) -> HttpResponse:
    channel = get_object_or_404(channels_for(signed_in(request)), pk=pk)
    return _rule_form(request, Rule(channel=channel, hold_minutes=_USUAL_HOLD_MINUTES))


def edit_rule(request: HttpRequest, pk: int) -> HttpResponse:
    return _rule_form(request, get_object_or_404(rules_for(signed_in(request)), pk=pk))


@require_POST
def remove_rule(request: HttpRequest, pk: int) -> HttpResponse:
    rule = get_object_or_404(rules_for(signed_in(request)), pk=pk)
    acts.remove_rule(signed_in(request), rule)
    return _back_to(rule)


def mute(request: HttpRequest, pk: int, scope: str) -> HttpResponse:
    person = signed_in(request)
    what: Any = get_object_or_404(_MUTABLE[scope](person), pk=pk)
    form, is_unmuting = MuteForm(_posted(request)), "unmute" in request.POST
    if is_unmuting or form.is_valid():
        acts.mute(person, what, None if is_unmuting else form.cleaned_data["until"])
        return _saved(request, what)
    return render(request, "sensors/alarms/mute.html", {"form": form, "scope": scope, "what": what})


def roster(request: HttpRequest, pk: int) -> HttpResponse:
    person = signed_in(request)
    site = get_object_or_404(sites_for(person), pk=pk)
    form = RosterForm(site, _posted(request))
    if not form.is_valid():
        return render(request, "sensors/alarms/roster.html", {"form": form, "site": site})
    chosen = form.cleaned_data
    for each in site.enterprise.sites.all() if chosen["for_all_sites"] else [site]:
        acts.set_roster(person, each, chosen["first"], chosen["further"], chosen["escalate_minutes"])
    return _saved(request, site)


def _rule_form(request: HttpRequest, rule: Rule) -> HttpResponse:
    suggested = {name: request.GET[name] for name in ("low", "high") if name in request.GET}
    form = RuleForm(rule, _posted(request), suggested)
    if form.is_valid():
        acts.save_rule(signed_in(request), rule)
        return _saved(request, rule)
    suggestions = [
        (label, Rule(channel=rule.channel, low=low, high=high))
        for label, low, high in ([] if rule.pk else SUGGESTIONS.get(rule.channel.quantity, []))
    ]
    return render(request, "sensors/alarms/rule.html", {"form": form, "rule": rule, "suggestions": suggestions})


def _posted(request: HttpRequest) -> Any:
    return request.POST if request.method == "POST" else None


def _render(request: HttpRequest, template: str, site: Site, **context: object) -> HttpResponse:
    """These pages, to which every saving leads, say whom the alarms reach."""
    context |= {"site": site, "hearers": hearers(site), "now": timezone.now()}
    return render(request, f"sensors/alarms/{template}.html", context)


def _saved(request: HttpRequest, what: Rule | Channel | Site) -> HttpResponse:
    messages.success(request, _("Saved."))
    return _back_to(what)


def _back_to(what: Rule | Channel | Site) -> HttpResponse:
    if isinstance(what, Site):
        return redirect("sensor-rules-site", what.pk)
    return redirect("sensor-rules-channel", what.channel_id if isinstance(what, Rule) else what.pk)
