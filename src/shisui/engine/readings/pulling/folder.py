import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from shisui.engine.errors import InputError
from shisui.engine.readings.pulling.shelves import Entry, is_wanted, limited, name_from, unopened


class Folder:
    """Nothing in `own_folder` is read, under whatever name it is reached: it holds passwords and sessions."""

    def __init__(self, typed: str, pattern: str, *, subfolders: bool, own_folder: Path) -> None:
        self._pattern, self._subfolders, self._own = pattern, subfolders, own_folder.resolve()
        if not os.path.isabs(typed):  # noqa: PTH117
            raise InputError("give the folder's whole path, such as /srv/loggers or D:\\loggers")
        self._root = Path(os.path.realpath(typed))
        if self._root.is_relative_to(self._own):
            raise InputError("Shisui's own data folder cannot be a source")
        if not os.access(self._root, os.R_OK) or not self._root.is_dir():
            raise InputError("there is no folder {path} on the server, or we may not read it", path=typed)

    def entries(self) -> list[Entry]:
        try:
            return limited(self._within(str(self._root), ""))
        except OSError as error:
            raise InputError("the folder could not be listed: {cause}", cause=error.strerror) from error

    @contextmanager
    def fetched(self, entry: Entry) -> Iterator[Path]:
        path = Path(entry.path)
        try:
            path.open("rb").close()
            yield path
        except OSError as error:
            raise unopened() from error

    def _within(self, folder: str, prefix: str) -> Iterator[Entry]:
        with os.scandir(folder) as found:
            for each in found:
                name = name_from(os.fsencode(each.name))
                with suppress(FileNotFoundError, PermissionError):  # removed meanwhile, or closed like lost+found
                    if each.is_dir(follow_symlinks=False):
                        if self._subfolders and not name.startswith(".") and Path(each.path) != self._own:
                            yield from self._within(each.path, f"{prefix}{name}/")
                    elif is_wanted(name, self._pattern) and not self._leads_home(each) and each.is_file():
                        status = each.stat()
                        yield Entry(prefix + name, each.path, status.st_size, status.st_mtime)

    def _leads_home(self, found: os.DirEntry[str]) -> bool:
        return found.is_symlink() and Path(os.path.realpath(found.path)).is_relative_to(self._own)
