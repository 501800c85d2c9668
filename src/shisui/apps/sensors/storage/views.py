from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _

from shisui.apps.accounts.access import signed_in
from shisui.apps.sensors.models import Channel, Correction, Retention, Site
from shisui.apps.sensors.monitoring.forms import PeriodForm
from shisui.apps.sensors.monitoring.periods import DAY, MINUTE, Period, moment_of, now
from shisui.apps.sensors.storage import correcting, exclusions, retention
from shisui.apps.sensors.storage.database import store
from shisui.apps.sensors.storage.forms import ReasonedForm, RecomputeForm, RetentionForm
from shisui.apps.sensors.visibility import channels_for, sites_for

_PER_PAGE = 20
_ACTS = {"exclude": correcting.exclude, "restore": correcting.restore}


def corrections(request: HttpRequest, pk: int) -> HttpResponse:
    person = signed_in(request)
    channel = get_object_or_404(channels_for(person).select_related("point__site"), pk=pk)
    action, initial = request.POST.get("action", ""), _period_asked_for(request).query
    hiding = ReasonedForm(request.POST if action in _ACTS else None, initial=initial)
    is_recomputing = action in ("preview", "recompute")
    recomputing = RecomputeForm(request.POST if is_recomputing else None, initial=dict(initial), channel=channel)
    context = {"channel": channel, "hiding": hiding, "recomputing": recomputing}
    if hiding.is_valid():
        period, reason = hiding.period, hiding.cleaned_data["reason"]
        return _begun(request, _ACTS[action](channel, period.start, period.end, reason, person))
    if recomputing.is_valid():
        binding, period, reason = recomputing.corrected, recomputing.period, recomputing.cleaned_data["reason"]
        if action == "recompute":
            if recomputing.cleaned_data["from_now_on"]:
                binding.doubt = ""
                binding.save(update_fields=["formula", "unit", "doubt"])
            return _begun(request, correcting.recompute(binding, period.start, period.end, reason, person))
        from shisui.apps.sensors.storage.rewriting import preview

        previewed = preview(binding, channel, period.start, period.end)
        context |= {"previewed": [(moment_of(each.time), each) for each in previewed], "has_previewed": True}
    return render(request, "sensors/storage/corrections.html", context | _past(request, channel))


def keeping(request: HttpRequest, pk: int) -> HttpResponse:
    site = get_object_or_404(sites_for(signed_in(request)).select_related("enterprise"), pk=pk)
    action, current = request.POST.get("action", ""), retention.rule_of(site)
    if action.startswith("follow"):
        return _follow_the_enterprise(request, site, current)
    initial = {"scope": "site" if current.site_id else "enterprise", "days": current.days} if current else {}
    form = RetentionForm(request.POST or None, initial=initial)
    context: dict[str, object] = {"site": site, "form": form, "current": current}
    if form.is_valid():
        rule = form.rule(site)
        # Saves only what was previewed, since what is deleted cannot come back.
        previewed = f"{form.cleaned_data['scope']} {rule.days}"
        if action == previewed:
            rule.save()
            messages.success(request, _("Saved."))
            return redirect("sensor-retention", site.pk)
        context |= _effect_of(rule, previewed)
    return render(request, "sensors/storage/retention.html", context)


def _follow_the_enterprise(request: HttpRequest, site: Site, current: Retention | None) -> HttpResponse:
    """Its rule may delete what the site's own has kept, so it is previewed like a new one."""
    days = Retention.objects.filter(enterprise=site.enterprise).values_list("days", flat=True).first()
    previewed = f"follow {days}"
    if not days or (request.POST["action"], request.POST.get("days")) == (previewed, str(days)):
        Retention.objects.filter(site=site).delete()
        return redirect("sensor-retention", site.pk)
    context = {"site": site, "form": RetentionForm(initial={"scope": "enterprise", "days": days}), "current": current}
    effect = _effect_of(Retention(site=site, days=days), previewed)
    return render(request, "sensors/storage/retention.html", context | effect)


def _effect_of(rule: Retention, previewed: str) -> dict[str, object]:
    before = rule.days and moment_of(retention.cutoff(rule.days))
    return {"previewed": previewed, "before": before, "estimate": retention.estimate(rule)}


def _period_asked_for(request: HttpRequest) -> Period:
    asked = PeriodForm(request.GET)
    return asked.period if asked.is_valid() else Period(now() + MINUTE - DAY, now() + MINUTE)


def _begun(request: HttpRequest, correction: Correction) -> HttpResponse:
    if correction.due_at:
        messages.success(request, _("This takes a while, and goes on in the background."))
    else:
        messages.success(request, _("Done. Readings affected: %(count)d.") % {"count": correction.affected})
    return redirect("sensor-corrections", correction.channel_id)


def _past(request: HttpRequest, channel: Channel) -> dict[str, object]:
    history = channel.corrections.select_related("person", "target", "binding")
    sealed_until = retention.sealed_until(channel.pk)
    return {
        "page": Paginator(history, _PER_PAGE).get_page(request.GET.get("page")),
        "excluded": [Period(*period) for period in exclusions.periods(store(), channel.pk)[-_PER_PAGE:]],
        "sealed_until": sealed_until and moment_of(sealed_until),
    }
