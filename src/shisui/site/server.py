"""Runs the web server and the worker together, and stops them together."""

import multiprocessing
import os
import socket
import sys
import threading
import time
from collections.abc import Callable
from contextlib import nullcontext, suppress

from django.db import connection
from granian import Granian
from granian.constants import Interfaces
from granian.log import LogLevels

from shisui.engine.errors import InputError
from shisui.site.edge import metrics
from shisui.site.supervising import worker_running

WEB_THREADS = 4
_MOST_PROCESSES = 4  # unless more are asked for: each holds its own lexicon


def serve(host: str, port: int, announce: Callable[[str], object], processes: int | None, *, has_worker: bool) -> None:
    """Returns after Ctrl-C. `announce` is given the site's address once it accepts connections."""
    address = check_address(host, port)
    if host in ("0.0.0.0", "::"):
        os.environ.setdefault("SHISUI_HOSTS", "*")
        host = "localhost"
    else:
        os.environ.setdefault("SHISUI_HOSTS", _bracketed(host))
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # on small matrices, more threads only take other requests' time
    metrics.share_between_processes()
    connection.ensure_connection()  # an open connection is how `shisui move` knows that SQLite is being served
    multiprocessing.set_start_method("spawn", force=True)  # a fork would copy this process's threads' locks
    server = Granian(
        "shisui.site.wsgi:application",
        address=address,
        port=port,
        interface=Interfaces.WSGI,
        workers=processes or _default_processes(),
        blocking_threads=WEB_THREADS,
        websockets=False,
        respawn_failed_workers=True,
        workers_kill_timeout=5,
        log_level=LogLevels.error,
    )
    announcer = threading.Thread(target=_announce_when_up, args=[host, port, announce], daemon=True)
    server.on_startup(announcer.start)
    with worker_running() if has_worker else nullcontext():
        server.serve()


def _default_processes() -> int:
    return 1 if sys.platform == "win32" else min(os.cpu_count() or 1, _MOST_PROCESSES)  # Granian's limit on Windows


def check_address(host: str, port: int) -> str:
    """Granian shares a port with whoever already has it, so try it alone first. Returns the host's IP address."""
    try:
        with socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET) as trial:
            return str(trial.getsockname()[0])
    except OSError as error:
        cause = os.strerror(error.errno) if error.errno and error.errno > 0 else "no such host"
        raise InputError(f"cannot listen on {host} port {port}: {cause}; choose another with --port") from error


def _announce_when_up(host: str, port: int, announce: Callable[[str], object]) -> None:
    while True:
        with suppress(OSError), socket.create_connection((host, port)):
            break
        time.sleep(0.05)
    announce(f"http://{_bracketed(host)}:{port}")


def _bracketed(host: str) -> str:
    return f"[{host}]" if ":" in host else host
