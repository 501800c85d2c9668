"""What a process and its children use. Linux only."""

import os
from contextlib import suppress
from pathlib import Path


def family(pid: int) -> list[int]:
    with suppress(OSError):
        listed = [child for path in Path(f"/proc/{pid}/task").glob("*/children") for child in path.read_text().split()]
        return [pid, *(each for child in listed for each in family(int(child)))]
    return []


def megabytes(pid: int) -> float:
    """Proportional memory, so that what they share counts once."""
    return sum(int(text.partition("Pss:")[2].split()[0]) for text in _read(pid, "smaps_rollup")) / 1024


def cpu_seconds(pid: int) -> float:
    ticks = sum(int(field) for text in _read(pid, "stat") for field in text.rpartition(")")[2].split()[11:15])
    return ticks / os.sysconf("SC_CLK_TCK")


def _read(pid: int, name: str) -> list[str]:
    texts = []
    for each in family(pid):
        with suppress(OSError):
            texts.append(Path(f"/proc/{each}/{name}").read_text())
    return [text for text in texts if text]
