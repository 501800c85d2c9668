"""A data folder and a PostgreSQL database belong together: each holds the same id. Apart, both would go wrong."""

import os
import uuid
from pathlib import Path

from django.conf import settings
from django.db import connection, transaction

from shisui.engine.errors import InputError
from shisui.site import heartbeats
from shisui.site.formats import MAIN_FILE
from shisui.site.models import Pairing

FILE_NAME = "postgresql-id"


def pairing_file() -> Path:
    return Path(settings.DATA_DIR, FILE_NAME)


def refuse_strangers() -> None:
    """Before anything is written to the database."""
    folder, path = settings.DATA_DIR, pairing_file()
    if connection.vendor == "sqlite":
        if path.exists():
            raise InputError(f"the data of {folder} is in PostgreSQL; set SHISUI_DATABASE_URL to that database")
    elif Pairing._meta.db_table not in connection.introspection.table_names():
        if path.exists():
            raise InputError(
                f"{folder} belongs to a PostgreSQL database, but the one in SHISUI_DATABASE_URL is empty. "
                f"Correct the address; or, if that database is gone for good, delete {path}"
            )
        if (folder / MAIN_FILE).exists():
            raise InputError(
                f"{folder} holds an embedded installation, and the database in SHISUI_DATABASE_URL is empty. "
                "Stop Shisui and run `shisui move`, or unset SHISUI_DATABASE_URL"
            )
    elif (row := Pairing.objects.first()) and not (path.exists() and path.read_text() == row.pk.hex):
        raise InputError(
            f"{folder} is not the data folder of the database in SHISUI_DATABASE_URL. "
            "Every machine must mount the same folder, and name it in SHISUI_DATA"
        )


def refuse_copied_folder() -> None:
    if connection.vendor != "sqlite":
        for worker in heartbeats.live_workers():
            if not heartbeats.beats_in_this_folder(worker):
                raise InputError(
                    f"{settings.DATA_DIR} is only a copy of the data folder that the worker on {worker} uses. "
                    "Every machine must mount the same folder"
                )


def pair() -> None:
    """Unless the database has its folder already."""
    if connection.vendor == "sqlite" or Pairing.objects.exists():
        return
    with transaction.atomic():
        if not Pairing.objects.exists():
            with pairing_file().open("w") as file:
                file.write(Pairing.objects.create(id=uuid.uuid4()).pk.hex)
                file.flush()
                os.fsync(file.fileno())
    refuse_strangers()
