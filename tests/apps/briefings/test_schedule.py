from datetime import date, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from shisui.apps.briefings import making
from shisui.apps.briefings.models import Briefing, Schedule
from shisui.apps.briefings.periods import Period, Span
from shisui.apps.notify.models import Message
from tests.apps.briefings.samples import WEEK
from tests.support.people import person


@given(st.sampled_from(Span.values), st.dates(date(2000, 1, 1), date(2100, 1, 1)))
def test_periods_follow_each_other_without_gaps(span, day):
    period = Period.around(span, day)
    assert period.first <= day <= period.last
    assert period.next.previous == period
    assert (period.last - period.first).days + 1 in ((7,) if span == "week" else (28, 29, 30, 31))


@pytest.fixture
def at(client_as, monkeypatch):
    """Both schedules were turned on in the sample week. It sets the clock."""
    fields = {"week": "on", "month": "on", "recipients": [person("editor").pk]}
    client_as("administrator").post("/briefings/schedule/", fields)
    assert Schedule.objects.get(span="week").next_first_day == Period.now("week").first
    for span in Span.values:
        Schedule.objects.filter(span=span).update(next_first_day=Period.around(span, WEEK.first).first)
    return lambda moment: monkeypatch.setattr("django.utils.timezone.now", lambda: moment)


def test_nothing_is_made_until_the_morning_after(at):
    at(WEEK.end + timedelta(hours=6))
    making.make_due()
    assert not Briefing.objects.exists()


def test_after_downtime_each_period_is_made_and_announced_once(at):
    at(WEEK.start + timedelta(days=31))
    making.make_due()
    making.make_due()
    assert [Briefing.objects.filter(span=span).count() for span in ("week", "month")] == [4, 1]
    assert sorted(person("editor").inbox.values_list("path", "title")) == sorted(
        (each.get_absolute_url(), str(each)) for each in Briefing.objects.all()
    )


def test_of_two_workers_only_one_stores_it(at, monkeypatch):
    at(WEEK.end + timedelta(hours=8))
    choose = making.choose

    def overtaken(period):
        monkeypatch.setattr(making, "choose", choose)
        making.make_due()
        return choose(period) | {"movers": [1]}

    monkeypatch.setattr(making, "choose", overtaken)
    making.make_due()
    assert (Briefing.objects.get().movers, Message.objects.count()) == ([], 1)


def test_the_schedule_completes_one_that_was_made_early(at):
    at(WEEK.start + timedelta(days=2))
    assert making.make(WEEK).is_partial
    at(WEEK.end + timedelta(hours=8))
    making.make_due()
    assert not Briefing.objects.get().is_partial


def test_saving_again_skips_nothing_and_turning_off_stops_it(at):
    at(WEEK.start + timedelta(days=31))
    making.set_schedule("month", True, [])
    making.set_schedule("week", False, [])
    making.make_due()
    assert str(Briefing.objects.get()) == "农业信息月报（2026年3月）"
