"""Stands between Shisui and a service, so that a test can take the service away and bring it back."""

import select
import socket
import threading
from contextlib import suppress
from urllib.parse import urlsplit


class Relay:
    """`with Relay(url) as relay:` gives `relay.url` to use in place of the service's own."""

    def __init__(self, url):
        parts = urlsplit(url)
        self._service = parts.hostname, parts.port or {"postgresql": 5432, "redis": 6379, "http": 80}[parts.scheme]
        self._listener = socket.create_server(("127.0.0.1", 0))
        user = "".join(parts.netloc.rpartition("@")[:2])
        self.url = parts._replace(netloc=f"{user}127.0.0.1:{self._listener.getsockname()[1]}").geturl()
        self._clients, self._is_cut, self._flowing = set(), False, threading.Event()

    def __enter__(self):
        self.mend()
        threading.Thread(target=self._accept, daemon=True).start()
        return self

    def __exit__(self, *_):
        self.cut()
        _hang_up(self._listener)
        self._listener.close()

    def cut(self):
        """As when the service stops: every connection ends, and new ones end at once."""
        self._is_cut = True
        for client in self._clients.copy():
            _hang_up(client)
        self._flowing.set()

    def freeze(self):
        """As when the service hangs: connections stay open, and nothing is answered."""
        self._flowing.clear()

    def mend(self):
        self._is_cut = False
        self._flowing.set()

    def _accept(self):
        with suppress(OSError):
            while True:
                threading.Thread(target=self._carry, args=[self._listener.accept()[0]], daemon=True).start()

    def _carry(self, client):
        self._clients.add(client)
        with suppress(OSError), client, socket.create_connection(self._service) as service:
            for end in (client, service):
                end.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            while not self._is_cut:
                ready = select.select([client, service], [], [])[0][0]
                self._flowing.wait()
                if self._is_cut or not (data := ready.recv(65536)):
                    break
                (service if ready is client else client).sendall(data)
        self._clients.discard(client)


def _hang_up(end):
    with suppress(OSError):
        end.shutdown(socket.SHUT_RDWR)
