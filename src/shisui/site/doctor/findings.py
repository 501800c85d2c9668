from dataclasses import dataclass
from enum import StrEnum

RESTORE = "stop Shisui, move the data folder aside, and run shisui restore with your latest backup"


class Level(StrEnum):
    OK = "ok"
    WARNING = "warning"
    FAULT = "FAULT"


@dataclass(frozen=True)
class Finding:
    """Its words may be passed on to someone else, so they hold no password and no address that could hold one."""

    level: Level
    text: str
    mend: str = ""


def ok(text: str) -> Finding:
    return Finding(Level.OK, text)


def warning(text: str, mend: str) -> Finding:
    return Finding(Level.WARNING, text, mend)


def fault(text: str, mend: str) -> Finding:
    return Finding(Level.FAULT, text, mend)
