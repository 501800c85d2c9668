"""The sample farmer's interests, and a briefing of each kind."""

from shisui.apps.accounts.models import User
from shisui.apps.briefings.making import make
from shisui.apps.briefings.periods import Period, Span
from shisui.apps.feed.models import Profile


def add_interests_and_briefings(farmer: User) -> None:
    Profile.objects.create(person=farmer, products=["生猪", "玉米", "鸡蛋"])
    for span in Span.values:
        make(Period.now(span).previous)
