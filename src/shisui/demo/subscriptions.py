"""A few subscriptions for the sample farmer and member."""

from collections.abc import Mapping

from shisui.apps.accounts.models import Role, User
from shisui.apps.prices.figures import Per
from shisui.apps.prices.visibility import series_for
from shisui.apps.subscriptions.managing import follow_price, follow_search
from shisui.apps.subscriptions.thresholds import Threshold


def add_subscriptions(accounts: Mapping[Role, User]) -> None:
    series = series_for(None).order_by("pk").first()
    for person in (accounts[Role.FARMER], accounts[Role.MEMBER]):
        follow_search(person, {"q": "玉米 补贴"})
        follow_search(person, {"commodity": "畜禽"})
        if series and series.latest_value:
            amount = round(Per.JIN.convert(series, series.latest_value) * 1.1, 2)
            follow_price(person, Threshold(series.name, "", series.pk, "above", amount, Per.JIN.unit(series)))
