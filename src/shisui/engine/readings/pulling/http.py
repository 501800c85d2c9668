import asyncio
from base64 import b64encode
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from urllib.parse import unquote, urlsplit

from shisui.engine.errors import InputError
from shisui.engine.readings.pulling import remotes
from shisui.engine.readings.pulling.copies import Copies, end_of
from shisui.engine.readings.pulling.shelves import Entry
from shisui.engine.web.client import Client
from shisui.engine.web.replies import Failure, FetchError, Reply, Request

MAX_REPLY_BYTES = 100 << 20


class WebFile:
    """A shelf of one file. Only asking for it tells whether it has changed, so listing it updates the copy."""

    def __init__(self, remote: remotes.Remote, copies: Copies) -> None:
        self._remote = remote
        self._name = unquote(urlsplit(remote.url).path.rpartition("/")[2]).replace("\0", "") or remote.server[0]
        self._copy, self._condition = copies.path(self._name), copies.path(f"{self._name}/condition")

    def entries(self) -> list[Entry]:
        reply = self._update()
        status = self._copy.stat()
        is_whole = reply.status == 200 and not reply.validator
        return [Entry(self._name, self._remote.url, status.st_size, status.st_mtime, is_whole)]

    def fetched(self, entry: Entry) -> AbstractContextManager[Path]:
        return nullcontext(self._copy)

    def _update(self) -> Reply:
        offset, overlap = end_of(self._copy)
        reply = self._get(self._if_changed() | ({"Range": f"bytes={offset}-"} if offset else {}))
        if reply.status == 304:
            return reply
        if reply.status == 416 or (reply.status == 206 and not self._continues(reply, overlap)):
            reply = self._get({})
        self._condition.unlink(missing_ok=True)
        has_changed = self._append(reply.content[len(overlap) :]) if reply.status == 206 else self._replace(reply)
        # A date counts whole seconds, so it is believed only once the file has been seen to stand still.
        if reply.validator.startswith("If-None-Match") or not has_changed:
            self._condition.write_text(reply.validator)
        return reply

    def _continues(self, reply: Reply, overlap: bytes) -> bool:
        """A file with nothing more at its end may have been changed further up."""
        return len(reply.content) > len(overlap) and reply.content.startswith(overlap)

    def _if_changed(self) -> dict[str, str]:
        line = self._condition.read_text() if self._condition.exists() and self._copy.exists() else ""
        return dict([line.partition(": ")[::2]]) if line else {}

    def _append(self, more: bytes) -> bool:
        with self._copy.open("ab") as file:
            return bool(file.write(more))

    def _replace(self, reply: Reply) -> bool:
        if self._copy.exists() and self._copy.read_bytes() == reply.content:
            return False
        self._copy.write_bytes(reply.content)
        return True

    def _get(self, asked: dict[str, str]) -> Reply:
        headers = asked | _credentials(self._remote)
        if "Range" in asked:
            headers["Accept-Encoding"] = "identity"  # or the range would be of the compressed bytes
        reply = asyncio.run(_send(self._remote, headers))
        if reply.status in (401, 403):
            raise remotes.denied()
        if reply.status in (404, 410):
            raise remotes.no_such_path()
        if reply.status not in ((200, 206, 304, 416) if asked else (200,)):
            raise InputError("the server answered with error {code}", code=reply.status)
        return reply


def _credentials(remote: remotes.Remote) -> dict[str, str]:
    if remote.username:
        return {"Authorization": f"Basic {b64encode(f'{remote.username}:{remote.secret}'.encode()).decode()}"}
    return {"Authorization": f"Bearer {remote.secret}"} if remote.secret else {}


async def _send(remote: remotes.Remote, headers: dict[str, str]) -> Reply:
    client = Client()
    if remote.may_be_private:
        client.trust(remote.url)
    try:
        return await client.follow(Request(remote.url, headers, most_bytes=MAX_REPLY_BYTES))
    except FetchError as error:
        raise {
            Failure.PRIVATE_ADDRESS: remotes.private_address(),
            Failure.TIMED_OUT: remotes.timed_out(),
            Failure.TOO_LARGE: remotes.too_large(MAX_REPLY_BYTES),
        }.get(error.failure, remotes.unreachable()) from error
    finally:
        await client.close()
