"""The folders of the keyword index. One small file names the one in use, so replacing it swaps for every process."""

import shutil
import uuid
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from django.conf import settings

from shisui.apps.search import back_end
from shisui.engine.index.embedded.index import EmbeddedIndex
from shisui.engine.index.keyword import KeywordIndex

_ABOVE_EVERY_ID = 2**63 - 1


@dataclass(frozen=True)
class Generation:
    """Filled from the highest document id down, so that the newest are the first to be found again."""

    folder: Path

    @classmethod
    def new(cls) -> "Generation":
        generation = cls(index_folder() / f"{back_end.name_start()}{uuid.uuid4().hex[:12]}")
        generation.opened(is_new=True)
        generation.filled_down_to(_ABOVE_EVERY_ID)
        return generation

    @classmethod
    def in_use(cls) -> "Generation | None":
        """None if there is none yet, or it is of another format or back end."""
        folder, start = index_folder(), back_end.name_start()
        try:
            name = (folder / "keyword.current").read_text(encoding="ascii", errors="replace")
        except OSError:
            return None
        return cls(folder / name) if name.startswith(start) and name.removeprefix(start).isalnum() else None

    def opened(self, is_new: bool = False) -> KeywordIndex:
        if not (cluster := back_end.cluster()):
            return EmbeddedIndex(self.folder)
        from shisui.engine.index.opensearch.index import OpenSearchIndex

        return (OpenSearchIndex.create if is_new else OpenSearchIndex)(cluster, self.folder)

    def put_in_use(self) -> None:
        _replace(index_folder() / "keyword.current", self.folder.name)

    @property
    def unfilled_below(self) -> int:
        """Zero once it is full."""
        try:
            return int((self.folder / "unfilled").read_bytes())
        except FileNotFoundError:
            return 0
        except ValueError:
            return _ABOVE_EVERY_ID

    def filled_down_to(self, document_id: int) -> None:
        if document_id:
            _replace(self.folder / "unfilled", str(document_id))
        else:
            (self.folder / "unfilled").unlink(missing_ok=True)

    @property
    def is_suspect(self) -> bool:
        return (self.folder / "suspect").exists()

    def suspect(self) -> None:
        """Ask the next writer to examine it."""
        with suppress(OSError):
            (self.folder / "suspect").touch()

    def acquit(self) -> None:
        (self.folder / "suspect").unlink(missing_ok=True)

    def remove(self) -> None:
        shutil.rmtree(self.folder, ignore_errors=True)  # Windows keeps open files; the next sweep takes them


def index_folder() -> Path:
    return Path(settings.DATA_DIR, "index")


def remove_unused() -> None:
    """Only while no rebuild is under way."""
    in_use = Generation.in_use()
    if cluster := back_end.cluster():
        for name in cluster.names_starting(back_end.own_names()):
            if Generation(index_folder() / name) != in_use:
                cluster.remove(name)
    for generation in set(map(Generation, index_folder().glob("keyword-*"))) - {in_use}:
        generation.remove()


def _replace(path: Path, text: str) -> None:
    written = path.with_name(f"{path.name}.new")
    written.write_text(text, encoding="ascii")
    written.replace(path)
