from django.utils import timezone

from shisui.apps.sensors.models import DataSource


def read_now(source: DataSource) -> None:
    DataSource.objects.filter(pk=source.pk).update(due_at=timezone.now())
