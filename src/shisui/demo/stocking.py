from django.conf import settings
from django.utils import translation

from shisui.apps.accounts.models import Role, User
from shisui.apps.sensors.models import DataSource
from shisui.demo.farm import add_farm
from shisui.demo.market import stock_the_market
from shisui.demo.people import add_accounts
from shisui.demo.reading import add_interests_and_briefings
from shisui.demo.reporting import add_reports
from shisui.demo.subscriptions import add_subscriptions
from shisui.demo.watch import watch_the_sites


@translation.override(settings.LANGUAGE_CODE)  # commands run in English, and these names are stored
def stock() -> tuple[dict[Role, User], list[DataSource]]:
    """All that the demo adds once its sites are collected. Returns each role's account, and the farm's gateways."""
    accounts = add_accounts()
    stock_the_market(accounts)
    add_reports()
    watch_the_sites()
    add_subscriptions(accounts)
    add_interests_and_briefings(accounts[Role.FARMER])
    return accounts, add_farm(accounts[Role.ENTERPRISE])
