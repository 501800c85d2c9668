"""A real `shisui serve` on loopback, and a client for it."""

import http.client
import json
import os
import signal
import socket
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from bench.timing import SHISUI


class Client:
    """One connection, kept alive."""

    def __init__(self, address: str, seconds: float = 300) -> None:
        self._connection = http.client.HTTPConnection(address, timeout=seconds)

    def call(self, method: str, path: str, body: object = None, **headers: str) -> bytes:
        data = body if body is None or isinstance(body, bytes) else json.dumps(body).encode()
        self._connection.request(method, path, data, {"Content-Type": "application/json", **headers})
        reply = self._connection.getresponse()
        content = reply.read()
        if reply.status != 200:
            raise RuntimeError(f"status {reply.status}")
        return content

    def close(self) -> None:
        self._connection.close()


@contextmanager
def running(*arguments: object) -> Iterator[subprocess.Popen[bytes]]:
    """A command with its children, all stopped on leaving."""
    signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job ignores it, and the command would too
    process = subprocess.Popen([SHISUI, *map(str, arguments)], stdout=subprocess.DEVNULL, process_group=0)
    try:
        yield process
    finally:
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGINT)
        process.wait()


@contextmanager
def serving(command: str = "serve") -> Iterator[tuple[str, int]]:
    """Gives its host and port once it answers, and its process."""
    with socket.create_server(("127.0.0.1", 0)) as trial:
        port = trial.getsockname()[1]
    with running(command, "--port", port) as server:
        while not _answers(f"127.0.0.1:{port}"):
            if server.poll() is not None:
                raise RuntimeError(f"shisui {command} ended with status {server.returncode}")
            time.sleep(0.05)
        yield f"127.0.0.1:{port}", server.pid


def _answers(address: str) -> bool:
    with suppress(OSError):
        return bool(Client(address).call("GET", "/healthz"))
    return False
