from huey import crontab
from huey.contrib.djhuey import db_periodic_task

from shisui.apps.feed import history


@db_periodic_task(crontab(minute="17"))
def forget_old_reads() -> None:
    history.forget_old_reads()
