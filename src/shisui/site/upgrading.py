"""Makes the tables, or brings them up to this release. Loaded only when there is that to do."""

import sys
from pathlib import Path
from typing import Any

from django.apps import apps
from django.conf import settings
from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.utils import timezone

from shisui.engine.errors import ExplainedError, InputError
from shisui.site.backups.contents import UPGRADE_BACKUPS, UPGRADING
from shisui.site.formats import release


def create_tables() -> None:
    """Straight from the models, which `make check` holds equal to the migrations and is several times as fast."""
    executor = MigrationExecutor(connection)
    models: list[Any] = [*apps.get_models(), executor.recorder.Migration]
    with connection.schema_editor() as editor:
        for model in models:
            editor.create_model(model)
        for app, name in executor.loader.graph.nodes:
            executor.recorder.record_applied(app, name)


def upgrade() -> None:
    from shisui.site.heartbeats import is_any_beating

    if is_any_beating():
        raise InputError("this release changes the database, and the one before is still running; stop it everywhere")
    backup = _backup_of_a_failed_try() or _back_up()
    print(f"Upgrading. The data as it was is in {backup}", file=sys.stderr, flush=True)
    try:
        call_command("migrate", verbosity=0, skip_checks=True)
    except Exception as error:  # a migration may run any code
        raise ExplainedError(
            f"the upgrade failed with {type(error).__name__}: {error}\n"
            f"Mend the cause and run the command again. To go back instead, install the release that you "
            f"had, name an empty folder in SHISUI_DATA{_and_database()}, and run: shisui restore {backup}"
        ) from error


def _back_up() -> Path:
    from shisui.site.backups.faults import explained
    from shisui.site.backups.making import back_up

    folder: Path = settings.DATA_DIR / UPGRADE_BACKUPS
    backup = folder / f"before-{release()}-{timezone.localtime():%Y%m%d-%H%M%S}.tar.zst"
    print("This release changes the database. Backing up first...", file=sys.stderr, flush=True)
    try:
        with explained(folder):
            folder.mkdir(mode=0o700, exist_ok=True)
            back_up(backup)
            (settings.DATA_DIR / UPGRADING).write_text(backup.name)
    except InputError as error:
        raise ExplainedError(f"nothing was upgraded, because the backup failed: {error}") from error
    return backup


def _backup_of_a_failed_try() -> Path | None:
    """A second backup would be of half-migrated tables, and a service that keeps restarting would fill the disk."""
    mark: Path = settings.DATA_DIR / UPGRADING
    if mark.exists() and (backup := mark.parent / UPGRADE_BACKUPS / mark.read_text()).is_file():
        return backup
    return None


def _and_database() -> str:
    return " and an empty database in SHISUI_DATABASE_URL" if connection.vendor == "postgresql" else ""
