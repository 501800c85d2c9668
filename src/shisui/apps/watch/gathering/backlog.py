"""What is left to scan. Light to import, as the worker asks every second."""

from django.db.models import QuerySet

from shisui.apps.watch.gathering.shipped import above_every_document, shipped_topic
from shisui.apps.watch.models import PendingScan, Topic


def has_work() -> bool:
    shipped_topic()
    return PendingScan.objects.exists() or topics_behind().exists()


def topics_behind() -> QuerySet[Topic]:
    return Topic.objects.filter(paused=False, unscanned_below__gt=0)


def start_again() -> None:
    Topic.objects.update(unscanned_below=above_every_document())
