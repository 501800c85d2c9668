"""Weeks from Monday and calendar months, by the site's clock."""

from dataclasses import dataclass
from datetime import date, datetime, time, timedelta

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _


class Span(models.TextChoices):
    WEEK = "week", _("Weekly briefing")
    MONTH = "month", _("Monthly briefing")


@dataclass(frozen=True)
class Period:
    span: str
    first: date

    @classmethod
    def around(cls, span: str, day: date) -> "Period":
        return cls(span, day - timedelta(days=day.weekday()) if span == Span.WEEK else day.replace(day=1))

    @classmethod
    def now(cls, span: str) -> "Period":
        return cls.around(span, timezone.localdate())

    @property
    def previous(self) -> "Period":
        return self.around(self.span, self.first - timedelta(days=1))

    @property
    def next(self) -> "Period":
        return self.around(self.span, self.first + timedelta(days=7 if self.span == Span.WEEK else 31))

    @property
    def last(self) -> date:
        return self.next.first - timedelta(days=1)

    @property
    def start(self) -> datetime:
        return timezone.make_aware(datetime.combine(self.first, time.min))

    @property
    def end(self) -> datetime:
        return self.next.start

    def holding(self, field: str) -> models.Q:
        """For a field that holds a moment."""
        return models.Q(**{f"{field}__gte": self.start, f"{field}__lt": self.end})

    @property
    def dates(self) -> str:
        return f"{self.first} ~ {self.last}"

    @property
    def title(self) -> str:
        if self.span == Span.WEEK:
            year, number, _day = self.first.isocalendar()
            wording = gettext("Agricultural briefing, week %(number)s of %(year)s")
        else:
            year, number = self.first.year, self.first.month
            wording = gettext("Agricultural briefing, month %(number)s of %(year)s")
        return wording % {"year": year, "number": number}
