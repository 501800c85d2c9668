import math
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django import db

from shisui.engine.disk import is_disk_full
from shisui.engine.errors import ExplainedError, InputError

_MEND_FULL = "free some space, or use another disk"


def megabytes(size: int) -> str:
    return f"{math.ceil(size / 1e6):,} MB"


def need_room(folder: Path, size: int) -> None:
    """Asked first, because filling the disk would stop the site too."""
    if (free := shutil.disk_usage(folder).free) < size:
        raise InputError(f"about {megabytes(size)} is needed in {folder}, and {megabytes(free)} is free; {_MEND_FULL}")


@contextmanager
def explained(folder: Path) -> Iterator[None]:
    """`folder` is the one written to."""
    try:
        yield
    except (OSError, sqlite3.Error, db.Error) as error:
        if is_disk_full(error):
            raise ExplainedError(f"the disk of {folder} is full; {_MEND_FULL}") from error
        if isinstance(error, OSError):
            raise InputError(f"{error.filename or folder}: {error.strerror or error}") from error
        raise InputError(f"a database could not be copied ({str(error).strip()}); run shisui doctor") from error
