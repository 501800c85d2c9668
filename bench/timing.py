"""The one timing loop, and the table that it prints."""

import os
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from pathlib import Path

SHISUI = str(Path(sys.executable).with_name("shisui"))


@dataclass
class Timing:
    name: str
    walls: list[float] = field(default_factory=list)  # milliseconds
    cpus: list[float] = field(default_factory=list)
    first: float | None = None  # with empty caches, and not among the rest
    note: str = ""

    @property
    def median(self) -> float:
        return statistics.median(self.walls)

    @property
    def p95(self) -> float:
        return statistics.quantiles(self.walls, n=20, method="inclusive")[-1] if self.walls[1:] else self.walls[0]

    def add(self, action: Callable[[], object]) -> None:
        wall, cpu = time.perf_counter(), _cpu_seconds()
        action()
        self.walls.append(1000 * (time.perf_counter() - wall))
        self.cpus.append(1000 * (_cpu_seconds() - cpu))

    def repeat(self, action: Callable[[], object], runs: int, seconds: float, at_least: int) -> "Timing":
        while len(self.walls) < runs and (len(self.walls) < at_least or sum(self.walls) < 1000 * seconds):
            self.add(action)
        return self


def _cpu_seconds() -> float:
    """With that of the commands that have ended."""
    times = os.times()
    return time.process_time() + times.children_user + times.children_system


def run(*command: object) -> None:
    done = subprocess.run(list(map(str, command)), stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True)
    if done.returncode:
        raise RuntimeError(f"{' '.join(map(str, command))} failed: {done.stderr.strip()[-500:]}")


def print_table(title: str, timings: Iterable[Timing]) -> None:
    print(f"\n{title}, in ms, worst first\n{'median':>8}{'p95':>8}{'CPU':>8}{'first':>8}{'runs':>6}")
    for each in sorted(timings, key=lambda each: -each.p95):
        figures = (each.median, each.p95, statistics.median(each.cpus) if each.cpus else None, each.first)
        cells = "".join(" " * 8 if figure is None else f"{figure:8.1f}" for figure in figures)
        print(f"{cells}{len(each.walls):6}  {each.name}  {each.note}".rstrip(), flush=True)


def print_left_out(reasons: dict[str, str]) -> None:
    for name, reason in reasons.items():
        print(f"Left out: {name}: {reason}")
