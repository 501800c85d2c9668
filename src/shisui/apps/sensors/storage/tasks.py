from huey import crontab
from huey.contrib.djhuey import db_periodic_task, db_task


@db_task()
def finish_corrections() -> None:
    from shisui.apps.sensors.storage.correcting import finish_pending

    finish_pending()


@db_periodic_task(crontab())
def resume_corrections() -> None:
    finish_corrections.call_local()


@db_periodic_task(crontab(minute="*/10"))
def mark_stuck_probes() -> None:
    from shisui.apps.sensors.storage.stuck import mark_stuck

    mark_stuck()


@db_periodic_task(crontab(hour="19", minute="40"))  # in UTC: the small hours in China
def prune_readings() -> None:
    from shisui.apps.sensors.storage.retention import prune

    prune()
