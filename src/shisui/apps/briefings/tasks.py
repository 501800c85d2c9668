from huey import crontab
from huey.contrib.djhuey import db_periodic_task

from shisui.apps.briefings.making import make_due


@db_periodic_task(crontab(minute="*/10"))
def make_due_briefings() -> None:
    make_due()
