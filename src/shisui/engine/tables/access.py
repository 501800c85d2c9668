"""Access databases, through the programs of mdbtools."""

import os
import subprocess
import tempfile
from pathlib import Path

from shisui.engine.errors import InputError
from shisui.engine.tables.delimited import delimited_rows
from shisui.engine.tables.limits import MAX_UNZIPPED_BYTES

_SECONDS = 120
_ISO = "%Y-%m-%d %H:%M:%S"  # by default years have two digits


def is_access(start: bytes) -> bool:
    return start[4:19] in (b"Standard Jet DB", b"Standard ACE DB")


def access_tables(path: Path) -> list[str]:
    return [name for name in _run("mdb-tables", "-1", "--", str(path.absolute())).split("\n") if name]


def access_rows(path: Path, table: str) -> list[list[str]]:
    """The names of the columns, then the rows."""
    text = _run("mdb-export", "-D", _ISO, "-T", _ISO, "-b", "strip", "--", str(path.absolute()), table)
    return delimited_rows(f"sep=,\n{text}")


def _run(*command: str) -> str:
    with tempfile.TemporaryFile() as output:
        try:
            subprocess.run(
                command,
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=subprocess.DEVNULL,
                env=os.environ | {"LC_ALL": "C.UTF-8"},  # or a Chinese table name is refused
                timeout=_SECONDS,
                check=True,
            )
        except FileNotFoundError as error:
            raise InputError(
                "Access files need the program mdbtools on the server. Install it, or export the table to Excel."
            ) from error
        except subprocess.SubprocessError as error:
            raise InputError("The Access file is damaged or has a password. Export the table to Excel.") from error
        if output.tell() > MAX_UNZIPPED_BYTES:
            raise InputError(
                "The file unpacks to more than {limit} MB. Split it into smaller files.", limit=MAX_UNZIPPED_BYTES >> 20
            )
        output.seek(0)
        return output.read().decode(errors="replace")
