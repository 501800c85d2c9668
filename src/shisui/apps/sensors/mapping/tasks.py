from huey import crontab
from huey.contrib.djhuey import db_periodic_task, db_task


@db_task()
def import_uploads() -> None:
    from shisui.apps.sensors.mapping.importing import take_a_turn

    if take_a_turn():
        import_uploads()  # a turn is short, so that it never keeps the worker from stopping


@db_periodic_task(crontab())
def resume_uploads() -> None:
    from shisui.apps.sensors.mapping.following import drop_vacated
    from shisui.apps.sensors.mapping.kept import clear_abandoned

    import_uploads()
    clear_abandoned()
    drop_vacated()
