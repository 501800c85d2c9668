"""Writes this format's sample backup, and what it holds: `python -m tests.formats.write_sample`.

Once a release has gone out, its two files must never change. Later releases add theirs beside them.
"""

import json
from pathlib import Path

from shisui.cli.collecting import collect_with_progress
from shisui.cli.installation import open_installation
from shisui.demo.folder import demo_folder
from shisui.demo.sites import sample_sites
from shisui.site.formats import release
from tests.support.commands import Shisui
from tests.support.installations import PASSWORD, exports, rows_by_app


def fill():
    from django.contrib.auth.hashers import PBKDF2PasswordHasher

    from shisui.apps.accounts.models import User
    from shisui.demo import farm
    from shisui.demo.content import add_sources
    from shisui.demo.stocking import stock

    with sample_sites() as sites:
        collect_with_progress(add_sources(sites))
    farm._DAYS = 2  # keeps the file small
    accounts, _ = stock()
    add_what_the_demo_lacks(accounts)
    User.objects.update(password=PBKDF2PasswordHasher().encode(PASSWORD, "a-salt-for-the-sample-accounts", 1000))


def add_what_the_demo_lacks(accounts):
    from shisui.apps.branding.current import Branding, save
    from shisui.apps.federation.models import Service
    from shisui.apps.learning.knowledge import changing
    from shisui.apps.learning.models import OwnTerm
    from shisui.apps.people.models import Application
    from shisui.apps.sources.models import Source

    save(Branding(name="示例农业信息网"))
    Source.objects.update(paused=True)  # their sites are gone
    Service.objects.create(kind="shisui", name="示例外部服务", address="http://127.0.0.1:9/", paused=True)
    application = Application.objects.create(applicant=accounts["member"], role="farmer", real_name="示例姓名")
    application.proofs.create(kind="identity", content=bytes(range(256)))
    with changing():
        OwnTerm.objects.create(name="示例农事词", folded="示例农事词", kind="term")


def pages():
    """Who opens which page, and words that it shows on any day."""
    from django.apps import apps
    from django.urls import reverse

    def first(model):
        return apps.get_model(model).objects.order_by("pk").first()

    listing, complaint, event = first("market.Listing"), first("supervision.Complaint"), first("watch.Event")
    thread, message, briefing = first("trade.Thread"), first("notify.Message"), first("briefings.Briefing")
    document = apps.get_model("catalog.Document").objects.filter(title__contains="玉米").earliest("pk")
    return [
        ("member", "/", "示例农业信息网"),
        ("member", document.get_absolute_url(), document.title),
        ("member", "/search?q=藠头", "藠头</mark>"),
        ("member", reverse("subscriptions"), "玉米 补贴"),
        ("farmer", reverse("feed-interests"), "生猪"),
        ("editor", reverse("lexicon"), "示例农事词"),
        ("editor", briefing.get_absolute_url(), "玉米"),
        ("administrator", reverse("sources"), "示例县农业农村局"),
        ("administrator", reverse("services"), "示例外部服务"),
        ("administrator", first("people.Application").get_absolute_url(), "示例姓名"),
        ("inspector", listing.get_absolute_url(), listing.versions.earliest("pk").title),
        ("inspector", complaint.get_absolute_url(), complaint.number),
        ("inspector", event.get_absolute_url(), event.title),
        (thread.enquirer.username, thread.get_absolute_url(), thread.messages.earliest("pk").text),
        (message.recipient.username, reverse("inbox"), message.title),
        ("enterprise", first("sensors.Site").get_absolute_url(), "示例1号蛋鸡舍"),
    ]


def main():
    with demo_folder():
        open_installation()
        from django.conf import settings
        from django.db import connection

        from shisui.site.backups.making import back_up

        fill()
        connection.cursor().execute("VACUUM")
        held = {"pages": pages(), "rows": rows_by_app(), **exports(Shisui(settings.DATA_DIR))}
        name = Path(__file__).with_name(release().partition(".dev")[0])
        back_up(Path(f"{name}.tar.zst"), replace=True)
        Path(f"{name}.json").write_text(json.dumps(held, ensure_ascii=False, indent=1) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
