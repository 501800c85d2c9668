import os

import django
from django.conf import settings

from shisui.engine.errors import InputError
from shisui.site.backups.contents import RESTORING, UPGRADING
from shisui.site.data_folder import data_path, setup_lock
from shisui.site.edge.logs import log_crashes_of_threads
from shisui.site.formats import applied_migrations, mark_format, missing_migrations, refuse_newer_folder


def start_django() -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "shisui.site.settings"
    django.setup()
    log_crashes_of_threads()


def open_installation() -> None:
    """Set up the data folder on first use, and migrate it after an upgrade."""
    _refuse_unusable_folder()
    start_django()
    from shisui.site import pairing

    with setup_lock(settings.DATA_DIR):
        pairing.refuse_strangers()
        applied = applied_migrations()
        if missing_migrations(applied):
            from shisui.site import upgrading

            if applied:
                upgrading.upgrade()
            else:
                upgrading.create_tables()
        pairing.pair()
        (settings.DATA_DIR / UPGRADING).unlink(missing_ok=True)
        mark_format(settings.DATA_DIR)
    from shisui.apps.learning.knowledge import follow

    follow()


def open_unchanged() -> None:
    """For looking at an installation as it is: none is set up, and none migrated."""
    _refuse_unusable_folder()
    try:
        (data_path() / "secret-key").read_bytes()
    except FileNotFoundError:
        raise InputError(f"there is no installation in {data_path()}; name its folder in SHISUI_DATA") from None
    except OSError as error:
        raise InputError(f"cannot read {error.filename}: {error.strerror}; run this as its owner") from error
    start_django()


def _refuse_unusable_folder() -> None:
    folder = data_path()
    refuse_newer_folder(folder)
    if os.path.exists(folder / RESTORING):  # noqa: PTH110 - it does not raise for a folder that cannot be read
        raise InputError(f"a restore into {folder} has not finished; wait for it, or run shisui restore again")
