"""When what has been found is sent."""

from datetime import datetime, timedelta

from django.db import models
from django.utils import timezone
from django.utils.translation import pgettext_lazy

DIGEST_HOUR = 7
QUIET = timedelta(minutes=10)  # after a message of articles, so that a crawl's next finds go together


class Rhythm(models.TextChoices):
    AT_ONCE = "at_once", pgettext_lazy("subscription", "At once")
    DAILY = "daily", pgettext_lazy("subscription", "Every day at 7:00")
    WEEKLY = "weekly", pgettext_lazy("subscription", "On Mondays at 7:00")


def next_turn(rhythm: str, now: datetime) -> datetime:
    if rhythm == Rhythm.AT_ONCE:
        return now
    turn = timezone.localtime(now).replace(hour=DIGEST_HOUR, minute=0, second=0, microsecond=0)
    while turn <= now or (rhythm == Rhythm.WEEKLY and turn.weekday() != 0):
        turn += timedelta(days=1)
    return turn
