"""The queue that wakes workers: a SQLite file in the data folder, or Redis by URL."""

import hashlib
from pathlib import Path
from typing import Any

from shisui.engine.errors import InputError

_REDIS_WAIT_SECONDS = 0.5


def sqlite(folder: Path) -> dict[str, Any]:
    return {"huey_class": "shisui.site.waking.SqliteQueue", "name": "shisui", "filename": str(folder / "jobs.sqlite3")}


def redis(url: str, installation: str) -> dict[str, Any]:
    """`installation` is whatever sets this one apart from others on the same Redis. Only its digest is sent."""
    try:
        from redis import ConnectionPool

        pool = ConnectionPool.from_url(
            url, socket_timeout=_REDIS_WAIT_SECONDS, socket_connect_timeout=_REDIS_WAIT_SECONDS
        )
    except ImportError:
        raise InputError('SHISUI_REDIS_URL needs its driver: pip install ".[production]"') from None
    except ValueError:  # its message might repeat the password
        raise InputError("SHISUI_REDIS_URL must look like redis://:password@host:6379/0") from None
    name = f"shisui_{hashlib.sha256(installation.encode()).hexdigest()[:16]}"
    return {"huey_class": "shisui.site.waking.RedisQueue", "name": name, "connection_pool": pool, "blocking": False}
