"""The main database: SQLite in the data folder, or PostgreSQL by URL."""

from pathlib import Path
from typing import Any

from shisui.engine.errors import InputError

# Each end gives up within half a minute on another that has vanished without closing the connection.
_CONNECTION = {
    "application_name": "shisui",
    "connect_timeout": 5,
    "keepalives_idle": 10,
    "keepalives_interval": 5,
    "tcp_user_timeout": 30_000,
}
_SESSION = {
    "tcp_keepalives_idle": 10,
    "tcp_keepalives_interval": 5,
    "tcp_keepalives_count": 4,
    "idle_in_transaction_session_timeout": "30s",  # so a frozen process loses its turn
    "lock_timeout": "60s",  # and those who wait for the turn outlast it
    "jit": "off",  # compiling takes longer than any of our queries
}


def sqlite(folder: Path) -> dict[str, Any]:
    return {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": folder / "shisui.sqlite3",
        "CONN_MAX_AGE": None,
        "OPTIONS": {
            # Without IMMEDIATE, a transaction that reads and then writes fails at once, whatever the timeout.
            "transaction_mode": "IMMEDIATE",
            "timeout": 60,
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=NORMAL; PRAGMA cache_size=-32000; "
            "PRAGMA wal_autocheckpoint=8000",
        },
    }


def postgresql(url: str) -> dict[str, Any]:
    given = _parsed(url)
    session = [f"-c {name}={value}" for name, value in _SESSION.items()]
    return {
        "ENGINE": "shisui.site.postgresql",
        "NAME": given.pop("dbname"),
        "CONN_MAX_AGE": None,
        "CONN_HEALTH_CHECKS": True,
        "OPTIONS": {**_CONNECTION, **given, "options": " ".join([*session, given.get("options", "")])},
    }


def _parsed(url: str) -> dict[str, str]:
    try:
        from psycopg import ProgrammingError
        from psycopg.conninfo import conninfo_to_dict
    except ImportError:
        raise InputError('SHISUI_DATABASE_URL needs PostgreSQL\'s driver: pip install ".[production]"') from None
    try:
        given = {name: str(value) for name, value in conninfo_to_dict(url).items()}
    except (ProgrammingError, UnicodeError):  # the message would repeat the password
        given = {}
    # After an unescaped @ or /, the rest of a password is taken for the host or the name, which errors quote.
    if not given.get("dbname") or "@" in given["dbname"] + given.get("host", "") + given.get("port", ""):
        raise InputError(
            "SHISUI_DATABASE_URL must look like postgresql://user:password@host/name; "
            "in the password, write @ as %40, / as %2F and % as %25"
        )
    return given
