"""Listings, of which a fifth are wants, one in fifty awaits review, and one firm has a twentieth."""

from datetime import timedelta

from django.db import connection, transaction
from django.utils import timezone

from shisui.apps.accounts.models import Organisation, User
from shisui.apps.market.models import ListingVersion
from shisui.apps.market.words import words_of

FIRMS = 2000
REGIONS = ("370783", "370100", "410100", "510100", "230100", "440100", "430100")
PRODUCTS = (
    ("feed", "仔猪配合饲料"), ("feed", "蛋鸡浓缩料"), ("feed", "教槽料"), ("material", "东北玉米"),
    ("additive", "赖氨酸"), ("drug", "阿莫西林可溶性粉"), ("vaccine", "猪瘟疫苗"), ("breeding", "杜洛克种公猪"),
    ("material", "豆粕"), ("equipment", "负压风机"), ("equipment", "母猪产床"),
)  # fmt: skip
LISTING = """
    INSERT INTO market_listing (id, side, owner_id, organisation_id, live_id, price, unit, stock, shows_numbers,
        withdrawn, suspended, popular, expires_on, rating_sum, rating_count, created_at, kind, region, words)
    VALUES (%s, %s, %s, %s, %s, %s, '袋', 100, 0, 0, 0, 0, %s, 0, 0, '2026-01-01', %s, %s, %s)
"""
VERSION = """
    INSERT INTO market_listingversion (id, listing_id, author_id, sent_at, kind, title, description, maker, region,
        licence_number, approval_number, approval_key, photo_ids, state, reason)
    VALUES (%s, %s, %s, '2026-01-01', %s, %s, %s, '示例厂家', %s, '', %s, %s, '[]', %s, '')
"""


def add_listings(count: int) -> None:
    firms = Organisation.objects.bulk_create(Organisation(name=f"示例公司{n}", kind="supplier") for n in range(FIRMS))
    sellers = User.objects.bulk_create(
        User(username=f"seller-{n}", role="supplier", organisation=firm) for n, firm in enumerate(firms)
    )
    farmer = User.objects.create(username="bulk-farmer", role="farmer")
    words = {title: words_of(ListingVersion(title=title, maker="示例厂家")) for _, title in PRODUCTS}
    until, description = str(timezone.localdate() + timedelta(90)), "示例说明，仅用于测量。" * 20
    listings, versions = [], []
    first = ListingVersion.objects.count() + 1
    for n in range(first, first + count):
        (kind, title), region, waits = PRODUCTS[n % len(PRODUCTS)], REGIONS[n % len(REGIONS)], n % 50 == 2
        owner = farmer if n % 5 == 0 else sellers[0 if n % 20 == 1 else n % FIRMS]
        who = ("demand" if owner is farmer else "supply", owner.pk, owner.organisation_id)
        number, state = f"兽药字{n:09}" if kind == "drug" else "", "pending" if waits else "approved"
        found_by = f"示例{n}号 {words[title]} {number}"
        listings.append((n, *who, None if waits else n, 50 + n % 200, until, kind, region, found_by))
        versions.append((n, n, owner.pk, kind, f"示例{n}号 {title}", description, region, number, number, state))
    with transaction.atomic(), connection.cursor() as cursor:
        cursor.executemany(LISTING, listings)
        cursor.executemany(VERSION, versions)
    connection.close()
