"""Which release can read a data folder, its database or a backup. Nothing here loads Django's migration graph."""

import pkgutil
from collections.abc import Iterable
from importlib.util import find_spec
from pathlib import Path

from django.apps import apps
from django.db import connection

from shisui.engine.errors import InputError

FORMAT = 1  # of the data folder and of backups; raise it for any change that no migration stands for
FORMAT_FILE = "format"
MAIN_FILE = "shisui.sqlite3"
Migrations = set[tuple[str, str]]


class NewerError(InputError):
    def __init__(self, what: str) -> None:
        super().__init__(
            f"{what} was written by a newer release than this one ({release()}). "
            "Upgrade Shisui, or restore a backup that this release made."
        )


def release() -> str:
    from importlib.metadata import version

    return version("shisui")


def refuse_newer_folder(folder: Path) -> None:
    try:
        found = int((folder / FORMAT_FILE).read_bytes())
    except (OSError, ValueError):  # a new folder
        return
    if found > FORMAT:
        raise NewerError(f"the data folder {folder}")


def mark_format(folder: Path) -> None:
    path = folder / FORMAT_FILE
    if not path.exists() or path.read_text(errors="replace") != str(FORMAT):
        path.write_text(str(FORMAT))


def applied_migrations() -> Migrations:
    """Empty for a database that has not been set up."""
    if connection.vendor == "sqlite" and not Path(connection.settings_dict["NAME"]).exists():
        return set()  # connecting would make the file
    if "django_migrations" not in connection.introspection.table_names():
        return set()
    with connection.cursor() as cursor:
        cursor.execute("SELECT app, name FROM django_migrations")
        return set(cursor.fetchall())


def missing_migrations(applied: Iterable[tuple[str, str]], what: str = "the database") -> Migrations:
    """Migrations are never renamed or removed, so one that this release lacks is from a later one."""
    known = set(_known_migrations())
    if set(applied) - known:
        raise NewerError(what)
    return known - set(applied)


def _known_migrations() -> Iterable[tuple[str, str]]:
    for app in apps.get_app_configs():
        if package := find_spec(f"{app.name}.migrations"):
            for module in pkgutil.iter_modules(package.submodule_search_locations):
                if not module.ispkg and module.name[0] not in "_~":
                    yield app.label, module.name
