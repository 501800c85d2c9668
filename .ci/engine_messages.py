"""Brings the catalog of the engine's error messages up to date with its source."""

import ast
from collections.abc import Iterator
from pathlib import Path

import polib

ENGINE = Path("src/shisui/engine")
DEVICES = Path("src/shisui/apps/sensors/live")  # its faults are stored in English too
CATALOG = ENGINE / "locale/zh_Hans/LC_MESSAGES/errors.po"


def templates() -> Iterator[str]:
    # Pages word the faults of addresses and fetches themselves.
    for path in sorted({*ENGINE.rglob("*.py"), *DEVICES.glob("*.py")} - {*ENGINE.glob("web/*"), ENGINE / "errors.py"}):
        for node in ast.walk(ast.parse(path.read_bytes())):
            match node:
                case ast.Call(func=ast.Name("InputError"), args=[ast.Constant(str(template))]):
                    yield template
                case ast.Call(func=ast.Name("InputError")):
                    raise SystemExit(f"{path}:{node.lineno}: give InputError a plain literal, and its values by name")


def updated_catalog() -> polib.POFile:
    catalog, wanted = polib.pofile(CATALOG, wrapwidth=0), polib.POFile()
    wanted.extend(polib.POEntry(msgid=template) for template in dict.fromkeys(templates()))
    catalog.merge(wanted)
    return catalog


if __name__ == "__main__":
    updated = updated_catalog()
    for unused in updated.obsolete_entries():
        updated.remove(unused)
    updated.save()
