"""Reads a file in a child process with limited memory and time.

The libraries for workbooks, documents and pictures unpack whatever they are given, and most end the process when
memory runs out. A few kilobytes can ask them for many gigabytes.
"""

import atexit
import os
import pickle
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from typing import IO, Any, TypeVar, cast

from shisui.engine.errors import InputError

T = TypeVar("T")

LEAST_MEMORY, MOST_MEMORY = 768 << 20, 4 << 30
MEMORY_A_BYTE = 100
LEAST_SECONDS, SECONDS_A_MEGABYTE = 60, 3  # of the processor, so that a busy machine refuses nothing


def confined(read: Callable[..., T], content: bytes | str, *more: object) -> T:
    """`read(content, *more)`, where `read` can be imported by its name."""
    child = _free_child()
    try:
        result, error = child.ask(read, content, *more)
    except BaseException as fault:
        child.end()
        if isinstance(fault, EOFError | BrokenPipeError | pickle.UnpicklingError):
            raise too_demanding() from None
        raise
    _idle.append(child)
    if error:
        raise error
    return cast(T, result)


def too_demanding() -> InputError:
    return InputError("The file takes too much memory or time to read. It may be damaged; if not, split it.")


class _Child:
    """Kept for the next file, as starting takes longer than most files do. It ends when its input does."""

    def __init__(self) -> None:
        self.process = subprocess.Popen(
            [sys.executable, "-P", "-m", __name__],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=os.environ | {"OPENBLAS_NUM_THREADS": "1"},  # numpy would reserve memory for every core
            start_new_session=True,  # out of Ctrl-C's reach
        )

    def ask(self, *call: object) -> Any:
        _send(call, cast(IO[bytes], self.process.stdin))
        return pickle.load(cast(IO[bytes], self.process.stdout))

    def end(self) -> None:
        with suppress(BrokenPipeError), self.process:
            self.process.kill()


_idle: list[_Child] = []


def _free_child() -> _Child:
    with suppress(IndexError):
        while (child := _idle.pop()).process.poll() is not None:
            child.end()
        return child
    return _Child()


@atexit.register
def _end_idle() -> None:
    while _idle:
        _idle.pop().end()


def _send(value: object, pipe: IO[bytes]) -> None:
    pickle.dump(value, pipe)
    pipe.flush()


def _answer(read: Callable[..., object], content: bytes | str, *more: object) -> tuple[object, Exception | None]:
    _limit(len(content))
    try:
        return read(content, *more), None
    except MemoryError:
        raise
    except Exception as error:
        return None, error


def _limit(size: int) -> None:
    if sys.platform != "win32":
        import resource

        for kind, most in {
            resource.RLIMIT_DATA: min(LEAST_MEMORY + MEMORY_A_BYTE * size, MOST_MEMORY),
            resource.RLIMIT_CPU: int(time.process_time()) + LEAST_SECONDS + SECONDS_A_MEGABYTE * (size >> 20),
            resource.RLIMIT_CORE: 0,
        }.items():
            with suppress(ValueError):  # the system's own limit is lower
                resource.setrlimit(kind, (most, resource.getrlimit(kind)[1]))


if __name__ == "__main__":
    while True:
        _send(_answer(*pickle.load(sys.stdin.buffer)), sys.stdout.buffer)
