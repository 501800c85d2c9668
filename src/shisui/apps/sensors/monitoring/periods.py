"""Stretches of time, in the store's milliseconds."""

from dataclasses import dataclass
from datetime import UTC, date, datetime, timedelta

from django.utils import timezone

from shisui.engine.text.dates import CHINA

SECOND = 1000
MINUTE = 60 * SECOND
HOUR = 60 * MINUTE
DAY = 24 * HOUR
YEARS = range(1971, 2200)
_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_MILLISECOND = timedelta(milliseconds=1)


def moment_of(time: int) -> datetime:
    return (_EPOCH + time * _MILLISECOND).astimezone(CHINA)


def time_of(moment: datetime) -> int:
    """A moment with no zone is in China."""
    return (moment.replace(tzinfo=moment.tzinfo or CHINA) - _EPOCH) // _MILLISECOND


def now() -> int:
    return time_of(timezone.now())


def start_of(day: date) -> int:
    return time_of(datetime(day.year, day.month, day.day, tzinfo=CHINA))


def midnight(time: int) -> int:
    return time - (time + 8 * HOUR) % DAY


@dataclass(frozen=True)
class Period:
    start: int
    end: int  # not included

    @property
    def length(self) -> int:
        return self.end - self.start

    @property
    def first(self) -> datetime:
        return moment_of(self.start)

    @property
    def last(self) -> datetime:
        return moment_of(self.end)

    @property
    def query(self) -> dict[str, str]:
        return {"start": f"{self.first:%Y-%m-%dT%H:%M}", "end": f"{self.last:%Y-%m-%dT%H:%M}"}

    def earlier(self) -> "Period":
        return Period(self.start - self.length, self.start)

    def later(self) -> "Period":
        return Period(self.end, self.end + self.length)

    def whole_days(self) -> "Period":
        return Period(midnight(self.start), midnight(self.end - 1) + DAY)


def month_around(time: int) -> Period:
    first = moment_of(midnight(time)).replace(day=1)
    return Period(time_of(first), time_of((first + timedelta(days=31)).replace(day=1)))


def year_around(time: int) -> Period:
    year = moment_of(time).year
    return Period(start_of(date(year, 1, 1)), start_of(date(year + 1, 1, 1)))


ALWAYS = Period(start_of(date(YEARS.start, 1, 1)), start_of(date(YEARS.stop, 1, 1)))


def days(first: date, last: date) -> Period:
    """Both are included. Any dates will do: the period is kept within `ALWAYS`."""
    start, end = start_of(first), start_of(last) + DAY
    return Period(*(max(ALWAYS.start, min(time, ALWAYS.end)) for time in (start, end)))
