"""The worker's loop. It works in short spells, since a crawl shares its interpreter."""

import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager
from dataclasses import dataclass

from django.utils import timezone

from shisui.apps.accounts.background import AFTER_FAILURE_SECONDS, attempt, in_background
from shisui.apps.learning.knowledge import follow
from shisui.apps.subscriptions import matching, sending
from shisui.apps.subscriptions.crossing import Crossings
from shisui.apps.subscriptions.models import Approval, Sent
from shisui.apps.subscriptions.novelty import LONGEST_HELD

PAUSE_SECONDS = 1
SPELL_SECONDS = 0.2
REMEMBERED = 3 * LONGEST_HELD  # longer than any copy of an article can be news and then wait for a digest
_FORGOTTEN_AT_ONCE = 500


@dataclass
class _Job:
    start: Callable[[], Iterator[None]]
    every_seconds: float
    _steps: Iterator[None] | None = None
    _due: float = 0

    def work(self) -> None:
        """Goes on from where it paused. After a failure it rests, while the other jobs go on, and starts again."""
        if time.monotonic() >= self._due and not attempt(self._spell):
            self._due = time.monotonic() + AFTER_FAILURE_SECONDS

    def _spell(self) -> None:
        began = time.monotonic()
        steps, self._steps = self._steps or self.start(), None
        for _ in steps:
            if time.monotonic() - began > SPELL_SECONDS:
                self._steps = steps
                return
        self._due = time.monotonic() + self.every_seconds


def telling_in_background() -> AbstractContextManager[None]:
    jobs = [_Job(matching.batches, 5), _Job(Crossings().check, 30), _Job(sending.batches, 5), _Job(forget, 3600)]

    def turn() -> None:
        follow()  # the centre's own terms are synonyms too
        for job in jobs:
            job.work()

    return in_background(turn, PAUSE_SECONDS)


def forget() -> Iterator[None]:
    for model in (Sent, Approval):
        old = model.objects.filter(at__lt=timezone.now() - REMEMBERED)
        while model.objects.filter(pk__in=old.values("pk")[:_FORGOTTEN_AT_ONCE]).delete()[0]:
            yield
