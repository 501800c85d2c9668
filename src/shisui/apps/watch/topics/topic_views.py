from django.db import transaction
from django.db.models import Count
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from shisui.apps.accounts import audit
from shisui.apps.accounts.access import signed_in
from shisui.apps.watch.gathering.crawling import state_of, topic_changed
from shisui.apps.watch.gathering.shipped import shipped_topic
from shisui.apps.watch.models import Hit, Topic
from shisui.apps.watch.topics.forms import TopicForm


def topic_list(request: HttpRequest) -> HttpResponse:
    shipped_topic()
    counts = dict(Hit.topics.through.objects.values_list("topic").annotate(Count("pk")))
    rows = [(topic, counts.get(topic.pk, 0)) for topic in Topic.objects.defer("vector")]
    return render(request, "watch/topics/topics.html", {"rows": rows})


def topic_page(request: HttpRequest, pk: int) -> HttpResponse:
    topic = get_object_or_404(Topic, pk=pk)
    if (action := request.POST.get("action")) in ("pause", "resume"):
        topic.paused = action == "pause"
        return _save(request, topic, ["paused"])
    return render(request, "watch/topics/topic.html", {"topic": topic, "state": state_of(topic)})


def topic_form(request: HttpRequest, pk: int | None = None) -> HttpResponse:
    topic = None if pk is None else get_object_or_404(Topic, pk=pk)
    form = TopicForm(request.POST or None, instance=topic, person=signed_in(request))
    if form.is_valid():
        return _save(request, form.instance, list(form.fields) if topic else None)
    return render(request, "watch/topics/topic_form.html", {"form": form, "topic": topic})


@transaction.atomic
def _save(request: HttpRequest, topic: Topic, fields: list[str] | None) -> HttpResponse:
    """Only the fields that were on the page, since the scan keeps its place in the same row."""
    topic.save(update_fields=fields)
    topic_changed(topic)
    audit.record(request.user, "topic-saved", topic, f"{topic.name} paused={topic.paused}")
    return redirect("watch-topic", topic.pk)
