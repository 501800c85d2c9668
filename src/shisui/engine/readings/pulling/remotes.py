"""What HTTP, FTP and SFTP share: an address, its faults, and a guarded connection."""

import re
import socket
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from urllib.parse import unquote, urlsplit

from shisui.engine.errors import InputError
from shisui.engine.web.guard import is_public
from shisui.engine.web.urls import parse_address

PATIENCE_SECONDS = 20  # for any one answer
VISIT_SECONDS = 600  # the next visit goes on from where this one was cut off
_PORTS = {"http": 80, "https": 443, "ftp": 21, "sftp": 22}


@dataclass(frozen=True)
class Remote:
    url: str
    username: str = ""
    secret: str = field(default="", repr=False)
    may_be_private: bool = False

    @property
    def scheme(self) -> str:
        return self.url.partition(":")[0]

    @property
    def server(self) -> tuple[str, int]:
        parts = urlsplit(self.url)
        return parts.hostname or "", parts.port or _PORTS[self.scheme]

    @property
    def path(self) -> str:
        """Of an FTP or SFTP address, where ? and # are part of a name."""
        return unquote("".join(self.url.split("/", 3)[3:]))


def parse_remote(typed: str) -> str:
    scheme, _, rest = typed.strip().partition("://")
    scheme, (server, _, path) = scheme.lower(), rest.partition("/")
    if "@" in server:
        raise InputError("put the user name and password in their own fields, not in the address")
    with suppress(InputError):
        if scheme in ("http", "https"):
            return parse_address(typed)
        if scheme in _PORTS and not re.search(r"[\x00-\x1f]", unquote(path)):
            return f"{scheme}://{parse_address(f'http://{server}').split('/')[2]}/{path}"
    raise InputError("write the address as http://, https://, ftp:// or sftp://, then the server and the path")


@contextmanager
def connection_to(remote: Remote) -> Iterator[socket.socket]:
    """To the very address that was checked. It is cut in the end, however slowly the server talks."""
    try:
        with _connect(remote) as connection:
            timer = threading.Timer(VISIT_SECONDS, _cut, [connection])
            timer.daemon = True
            timer.start()
            try:
                yield connection
            finally:
                timer.cancel()
    except TimeoutError as error:
        raise timed_out() from error
    except (OSError, EOFError) as error:
        raise unreachable() from error


def allowed_addresses(host: str, *, may_be_private: bool) -> list[str]:
    """Empty if one is private and may not be. Connect to these, never to the name, whose answer could change."""
    found = socket.getaddrinfo(host, None, type=socket.SOCK_STREAM)
    addresses = list(dict.fromkeys(str(each[-1][0]) for each in found))
    return addresses if may_be_private or all(map(is_public, addresses)) else []


def _connect(remote: Remote) -> socket.socket:
    host, port = remote.server
    if not (addresses := allowed_addresses(host, may_be_private=remote.may_be_private)):
        raise private_address()
    for address in addresses[:-1]:
        with suppress(OSError):
            return socket.create_connection((address, port), PATIENCE_SECONDS)
    return socket.create_connection((addresses[-1], port), PATIENCE_SECONDS)


def _cut(connection: socket.socket) -> None:
    with suppress(OSError):
        connection.shutdown(socket.SHUT_RDWR)


def unreachable() -> InputError:
    return InputError("the server could not be reached, or hung up: check the address, the port and the firewall")


def timed_out() -> InputError:
    return InputError("the server did not answer in time")


def private_address() -> InputError:
    return InputError("this is, or leads to, a private address, which only an administrator can enter")


def denied() -> InputError:
    return InputError("the server refused access: check the user name, the password and the account's rights")


def no_such_path() -> InputError:
    return InputError("the server has no such file or folder")


def too_large(most_bytes: int) -> InputError:
    return InputError("the file is over the limit of {most} MB: have the logger start new files", most=most_bytes >> 20)
