"""Tells a full disk from other faults, which each library reports in its own way."""

import errno
import os
import sqlite3

DISK_FULL = "The disk is full. What was stored is safe; make room, then try again."
_NUMBERS = (errno.ENOSPC, errno.EDQUOT)
_SQLITE_CODES = (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR_SHMSIZE)


def is_disk_full(error: BaseException | None) -> bool:
    """Also if it led to this error, as a failed write often makes the tidying up fail too."""
    while error:
        if getattr(error, "errno", None) in _NUMBERS or getattr(error, "sqlite_errorcode", None) in _SQLITE_CODES:
            return True
        is_from_a_library = type(error) in (ValueError, RuntimeError)  # Tantivy's and USearch's
        if is_from_a_library and any(os.strerror(number) in str(error) for number in _NUMBERS):
            return True
        error = error.__cause__ or error.__context__
    return False
