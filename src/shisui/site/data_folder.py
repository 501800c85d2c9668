"""The one folder that holds everything an installation stores."""

import os
import secrets
from pathlib import Path

from filelock import FileLock
from platformdirs import user_data_path

from shisui.engine.errors import InputError


def data_path() -> Path:
    return Path(os.environ.get("SHISUI_DATA") or user_data_path("shisui", appauthor=False)).expanduser().resolve()


def data_folder() -> Path:
    folder = data_path()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"cannot use {folder} as the data folder: {error.strerror}; set SHISUI_DATA") from error
    return folder


def secret_key(folder: Path) -> str:
    path = folder / "secret-key"
    if path.exists() and (key := path.read_text()):  # without the lock, which an upgrade holds for long
        return key
    with setup_lock(folder):
        if not path.exists() or not path.stat().st_size:
            path.touch(mode=0o600)
            path.write_text(secrets.token_urlsafe(50))
    return path.read_text()


def setup_lock(folder: Path) -> FileLock:
    """Held while the folder is set up or migrated, as two commands may start at once."""
    return FileLock(folder / "setup.lock")
