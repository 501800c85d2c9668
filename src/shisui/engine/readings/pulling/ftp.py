import ftplib
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from datetime import UTC, datetime
from functools import partial
from pathlib import Path

from shisui.engine.errors import InputError
from shisui.engine.readings.pulling import remotes
from shisui.engine.readings.pulling.copies import Copies
from shisui.engine.readings.pulling.shelves import (
    Entry,
    is_wanted,
    limited,
    name_from,
    too_many_files,
    unopened,
)

_BYTES = "latin-1"  # passes names through unchanged, whatever the server's encoding
_MAX_LISTING_BYTES = 30 << 20
_MAX_REPLY_LINES = 500


@contextmanager
def ftp_shelf(remote: remotes.Remote, copies: Copies) -> Iterator["_Shelf"]:
    # ftplib opens data connections to the address it is connected to, whichever one the server names.
    ftp = _Session(encoding=_BYTES, timeout=remotes.PATIENCE_SECONDS)
    with remotes.connection_to(remote) as connection, connection.makefile(encoding=_BYTES) as replies:
        ftp.sock, ftp.af, ftp.file = connection, connection.family, replies
        try:
            _sign_in(ftp, remote)
            yield _Shelf(ftp, _enter(ftp, remote.path), copies)
        except ftplib.Error as error:  # only its code: the words may be another kind of server's
            code = str(error)[:3]
            raise InputError("the server answered with error {code}", code=code if code.isdigit() else "?") from error


class _Session(ftplib.FTP):
    def getmultiline(self) -> str:
        """As ftplib's, but a reply cannot go on for ever."""
        first = line = self.getline()
        for _ in range(_MAX_REPLY_LINES):
            if first[3:4] != "-" or (line[:3] == first[:3] and line[3:4] != "-"):
                return first
            line = self.getline()
        raise ftplib.error_proto

    def chunks(self, command: str, offset: int = 0) -> Iterator[bytes]:
        deadline = time.monotonic() + remotes.VISIT_SECONDS
        with self.transfercmd(command, offset or None) as data:
            while chunk := data.recv(1 << 16):
                if time.monotonic() > deadline:
                    raise TimeoutError
                yield chunk
        self.voidresp()


class _Shelf:
    def __init__(self, ftp: _Session, pattern: str, copies: Copies) -> None:
        self._ftp, self._pattern, self._copies = ftp, pattern, copies

    def entries(self) -> list[Entry]:
        try:
            return limited(self._listed())
        except ftplib.error_perm:  # vsftpd and IIS have no MLSD
            return limited(self._asked_one_by_one())

    def fetched(self, entry: Entry) -> AbstractContextManager[Path]:
        return self._copies.fetched(entry, partial(self._download, entry.path))

    def _download(self, path: str, offset: int) -> Iterator[bytes]:
        try:
            yield from self._ftp.chunks(f"RETR {path}", offset)
        except (ftplib.error_perm, ftplib.error_temp) as error:
            if str(error).startswith("42"):  # the connection's fault
                raise
            if not offset:
                raise unopened() from error

    def _listed(self) -> Iterator[Entry]:
        for line in self._lines("MLSD"):
            written, _, path = line.partition(" ")
            facts = dict(fact.partition("=")[::2] for fact in written.lower().split(";"))
            if facts.get("type") == "file" and self._wants(path):
                yield _entry(path, facts.get("size", ""), facts.get("modify", ""))

    def _asked_one_by_one(self) -> Iterator[Entry]:
        for path in filter(self._wants, self._names()):
            if size := self._asked(f"SIZE {path}"):  # a folder has none
                yield _entry(path, size, self._asked(f"MDTM {path}"))

    def _names(self) -> list[str]:
        try:
            return self._lines("NLST")
        except ftplib.error_perm:  # how some say that the folder is empty
            return []

    def _asked(self, command: str) -> str:
        try:
            return self._ftp.sendcmd(command)[4:].strip()
        except ftplib.error_perm:
            return ""

    def _wants(self, path: str) -> bool:
        return "\r" not in path and "\0" not in path and is_wanted(name_from(path.encode(_BYTES)), self._pattern)

    def _lines(self, command: str) -> list[str]:
        listing = bytearray()
        for chunk in self._ftp.chunks(command):
            listing += chunk
            if len(listing) > _MAX_LISTING_BYTES:
                raise too_many_files()
        return [line.decode(_BYTES) for line in listing.splitlines() if line]


def _entry(path: str, size: str, modified: str) -> Entry:
    try:
        seconds = datetime.strptime(modified[:14], "%Y%m%d%H%M%S").replace(tzinfo=UTC).timestamp()
    except ValueError:
        seconds = None
    if not (size.isdecimal() and len(size) < 19):
        raise ftplib.error_proto
    return Entry(name_from(path.encode(_BYTES)), path, int(size), seconds)


def _sign_in(ftp: _Session, remote: remotes.Remote) -> None:
    ftp.getresp()
    try:
        ftp.login(remote.username.encode().decode(_BYTES), remote.secret.encode().decode(_BYTES))
    except (ftplib.error_perm, ValueError) as error:
        raise remotes.denied() from error
    ftp.voidcmd("TYPE I")


def _enter(ftp: _Session, path: str) -> str:
    """Goes to the folder that the path is or is in, and gives the pattern of its files."""
    folder, _, last = path.rpartition("/")
    for candidate, pattern in ((path, "*"), (folder, last)):
        if not candidate:
            return pattern
        for start, encoding in (("", "utf-8"), ("", "gb18030"), ("/", "utf-8"), ("/", "gb18030")):
            with suppress(ftplib.error_perm):
                ftp.cwd(start + candidate.encode(encoding).decode(_BYTES))
                return pattern
    raise remotes.no_such_path()
