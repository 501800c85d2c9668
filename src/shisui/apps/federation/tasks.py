from huey import crontab
from huey.contrib.djhuey import db_periodic_task, db_task

from shisui.apps.federation.models import Service


@db_task()
def wake_syncer() -> None:
    if Service.objects.filter(sync_hours__gt=0).exists():  # spares the others the loading of SQLAlchemy
        from shisui.apps.federation.syncing import sync_due

        sync_due()


@db_periodic_task(crontab())
def sync_on_schedule() -> None:
    wake_syncer.call_local()
