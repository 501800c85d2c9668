import io
import zipfile

from shisui.engine.confinement import too_demanding
from shisui.engine.errors import InputError

MAX_BYTES = 100 * 1024 * 1024
MAX_UNZIPPED_BYTES = 400 * 1024 * 1024
MAX_CELLS = 10_000_000
MAX_CHARACTERS = 200_000_000


def check_size(content: bytes) -> None:
    if len(content) > MAX_BYTES:
        raise InputError("The file is larger than {limit} MB. Split it into smaller files.", limit=MAX_BYTES >> 20)


def check_cells(count: int) -> None:
    if count > MAX_CELLS:
        raise InputError(
            "The file spans more than {limit} cells. Split it, or delete stray cells far from the table.",
            limit=f"{MAX_CELLS:,}",
        )


def check_text(characters: int) -> None:
    """A long text that is merged over many cells, or repeated for many records, counts each time."""
    if characters > MAX_CHARACTERS:
        raise too_demanding()


def open_zip(content: bytes, max_unzipped_bytes: int = MAX_UNZIPPED_BYTES) -> zipfile.ZipFile:
    try:
        archive = zipfile.ZipFile(io.BytesIO(content))
    except (zipfile.BadZipFile, ValueError, NotImplementedError) as error:
        raise InputError("The file is damaged or was cut short. Save or download it again.") from error
    if sum(member.file_size for member in archive.infolist()) > max_unzipped_bytes:
        raise InputError(
            "The file unpacks to more than {limit} MB. Split it into smaller files.", limit=max_unzipped_bytes >> 20
        )
    return archive
