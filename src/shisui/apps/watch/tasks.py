from huey import crontab
from huey.contrib.djhuey import db_periodic_task


@db_periodic_task(crontab())
def ask_services_on_schedule() -> None:
    from shisui.apps.watch.gathering.asking import ask_services  # the web process has no need of it

    ask_services()
