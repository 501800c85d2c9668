"""Huey, made so that losing its queue only delays work."""

import logging
import threading
import time
from contextlib import suppress
from typing import Any

from huey import PriorityRedisHuey, SqliteHuey
from huey.api import Huey, PeriodicTask, Task

RETRY_SECONDS = 5
logger = logging.getLogger(__name__)


class _Forgiving(Huey):  # type: ignore[misc]
    """A task takes no arguments and only looks for pending rows. So without the queue, a worker runs each in turn."""

    def __init__(self, name: str, **options: Any) -> None:
        super().__init__(name, results=False, **options)
        self._retry_at, self._is_away = 0.0, False
        self._round: list[Task] = []
        self._lock = threading.Lock()

    def enqueue(self, task: Task) -> None:
        if self.immediate:
            super().enqueue(task)
        elif time.monotonic() >= self._retry_at:
            try:
                super().enqueue(task)
                self._note_success()
            except Exception as error:
                self._note_failure(error)

    def dequeue(self) -> Task | None:
        with self._lock:
            if self._round:
                return self._round.pop()
            if time.monotonic() < self._retry_at:
                return None
            try:
                task = super().dequeue()
            except Exception as error:
                self._note_failure(error)
                return None
            self._note_success()
            return task

    def add_schedule(self, task: Task) -> None:
        try:
            super().add_schedule(task)
        except Exception as error:
            self._note_failure(error)

    def enqueue_scheduled(self, *arguments: Any) -> list[Task]:
        with suppress(Exception):  # `dequeue` reports it
            return list(super().enqueue_scheduled(*arguments))
        return []

    def is_revoked(self, *_: object) -> bool:
        """None ever is, and asking would need the queue."""
        return False

    def delete(self, key: str) -> bool:
        """Huey clears a task's revocation after each run."""
        return False

    def periodic_tasks(self) -> list[PeriodicTask]:
        return list(self._registry.periodic_tasks)

    def wake_all(self) -> None:
        """In this process alone."""
        self._round = [kind() for kind in self._registry._registry.values() if not issubclass(kind, PeriodicTask)]

    def _note_success(self) -> None:
        if self._is_away:
            self._is_away = False
            self.wake_all()

    def _note_failure(self, error: Exception) -> None:
        if not self._is_away:
            logger.warning("The queue cannot be used (%s), so workers look for work themselves", type(error).__name__)
        self._retry_at, self._is_away = time.monotonic() + RETRY_SECONDS, True
        self.wake_all()


class SqliteQueue(_Forgiving, SqliteHuey):  # type: ignore[misc]
    pass


class RedisQueue(_Forgiving, PriorityRedisHuey):  # type: ignore[misc]
    pass
