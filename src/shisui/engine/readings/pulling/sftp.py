import stat
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from functools import partial
from pathlib import Path

import paramiko

from shisui.engine.errors import InputError
from shisui.engine.readings.pulling import remotes
from shisui.engine.readings.pulling.copies import Copies
from shisui.engine.readings.pulling.shelves import Entry, is_wanted, limited, unopened


@contextmanager
def sftp_shelf(
    remote: remotes.Remote, copies: Copies, known_key: str, remember: Callable[[str], None]
) -> Iterator["_Shelf"]:
    """A bare transport knows nothing of this machine's own keys, agent or SSH settings, so it cannot offer them."""
    with remotes.connection_to(remote) as connection, paramiko.Transport(connection) as transport:
        try:
            transport.start_client(timeout=remotes.PATIENCE_SECONDS)
            key = transport.get_remote_server_key().fingerprint
            if not known_key:
                remember(key)
            elif key != known_key:
                raise InputError(
                    "the server's key has changed to {key}: if its keeper confirms that, clear the saved one", key=key
                )
            transport.auth_password(remote.username, remote.secret)
            channel = transport.open_session(timeout=remotes.PATIENCE_SECONDS)
            channel.settimeout(remotes.PATIENCE_SECONDS)
            channel.invoke_subsystem("sftp")
            yield _Shelf(paramiko.SFTPClient(channel), remote.path, copies)
        except paramiko.AuthenticationException as error:
            raise remotes.denied() from error
        except (paramiko.SSHException, paramiko.SFTPError) as error:
            raise remotes.unreachable() from error


class _Shelf:
    def __init__(self, client: paramiko.SFTPClient, path: str, copies: Copies) -> None:
        self._client, self._copies = client, copies
        self._folder, self._pattern = self._locate(path)

    def entries(self) -> list[Entry]:
        try:
            return limited(
                Entry(each.filename, f"{self._folder}/{each.filename}", each.st_size or 0, each.st_mtime)
                for each in self._client.listdir_iter(self._folder)
                if stat.S_ISREG(each.st_mode or 0) and is_wanted(each.filename, self._pattern)
            )
        except UnicodeDecodeError as error:
            raise InputError("a file's name in that folder is not in UTF-8, which SFTP needs: rename it") from error
        except PermissionError as error:
            raise remotes.denied() from error

    def fetched(self, entry: Entry) -> AbstractContextManager[Path]:
        return self._copies.fetched(entry, partial(self._download, entry))

    def _download(self, entry: Entry, offset: int) -> Iterator[bytes]:
        try:
            file = self._client.open(entry.path, "rb")
        except TimeoutError:
            raise
        except OSError as error:
            raise unopened() from error
        with file:
            file.seek(offset)
            file.prefetch(entry.size)
            yield from iter(partial(file.read, 1 << 18), b"")

    def _locate(self, path: str) -> tuple[str, str]:
        """The folder that the path is or is in, and the pattern of its files."""
        folder, _, last = path.rpartition("/")
        for candidate, pattern in ((path, "*"), (folder, last)):
            for start in ("./", "/"):
                with suppress(FileNotFoundError, PermissionError):
                    if stat.S_ISDIR(self._client.stat(start + candidate).st_mode or 0):
                        return start + candidate, pattern
        raise remotes.no_such_path()
