import pytest
from django.urls import reverse

from shisui.apps.accounts.models import Organisation
from shisui.apps.notify.models import Message, Priority
from shisui.apps.watch.acting import handling, matching
from shisui.apps.watch.acting.matching import match, match_pending, matches_of
from shisui.apps.watch.gathering.scanning import correct
from shisui.apps.watch.visibility import released_about
from tests.support.events import BAD_FEED, FAKE_DRUG, MAKER, NUMBER, event_of, fake_drug, released
from tests.support.market import approved_listing, pending_listing
from tests.support.people import person
from tests.support.watch import report

DRUG = {"kind": "drug", "title": "示例阿莫西林可溶性粉"}


@pytest.fixture(autouse=True)
def inspector(db):
    return person("inspector")


def alerts():
    return Message.objects.filter(recipient=person("inspector"), topic="watch-events")


def supplier_called(name):
    return person("supplier", name, Organisation.objects.create(name=name, kind="supplier"))


def review_page(client_as, listing):
    return client_as("inspector").get(reverse("listing-decide", args=[listing.latest.pk])).text


@pytest.mark.parametrize("listing_comes_first", [True, False])
@pytest.mark.parametrize(
    ("firm", "fields", "how"),
    [
        ("示例商行", {"approval_number": "兽药字(2015)150991199号"}, "批准文号或许可证号相同"),
        ("示例商行", {"maker": "山东省潍坊市示例康牧动物药业有限责任公司"}, "生产厂家被点名"),
        (MAKER, {}, "供应商被点名"),
    ],
)
def test_a_number_or_firm_alerts_once_and_shows_in_review(client_as, listing_comes_first, firm, fields, how):
    event = None if listing_comes_first else fake_drug()
    listing = pending_listing(supplier_called(firm), **DRUG, **fields)
    event = event or fake_drug()
    match(event)
    assert event_of(FAKE_DRUG) == event

    [alert] = alerts()
    assert (alert.priority, alert.path) == (Priority.ALARM, event.get_absolute_url())
    assert how in alert.body
    assert how in review_page(client_as, listing)
    assert DRUG["title"] in client_as("inspector").get(alert.path).text


def test_a_listing_sent_while_the_event_is_being_matched_is_not_missed(monkeypatch):
    searching = matching._matches

    def overtaken(accused, firms):
        found = list(searching(accused, firms))
        pending_listing(**DRUG, maker=MAKER)
        return found

    monkeypatch.setattr(matching, "_matches", overtaken)
    assert matches_of(fake_drug()).count() == 1
    assert [alert.priority for alert in alerts()] == [Priority.ALARM]


def test_a_product_name_alone_accuses_no_seller(client_as):
    listing = approved_listing(**DRUG)
    event = released(fake_drug())

    assert not matches_of(event)
    assert [alert.priority for alert in alerts()] == [Priority.NORMAL]
    assert "仅产品名称相同" in review_page(client_as, listing)
    assert not released_about(listing.owner)
    assert not Message.objects.filter(recipient=listing.owner, topic="own-warnings")


def test_a_maker_with_many_listings_makes_one_alert():
    for _ in range(3):
        approved_listing(**DRUG, maker=MAKER)
    assert matches_of(fake_drug()).count() == 3
    assert alerts().count() == 1


def test_a_firm_that_passed_a_spot_check_is_not_matched():
    passed, failed = supplier_called("济南示例甲饲料有限公司"), supplier_called("济南示例乙饲料有限公司")
    names = {"firms": [passed.organisation.name, failed.organisation.name]}
    event = event_of(BAD_FEED, names=names, failures=[{"maker": failed.organisation.name, "seller": "/"}])
    assert [each.organisation for each in matches_of(event)] == [failed.organisation]


def test_a_dismissed_or_corrected_event_leaves_the_review_page(client_as, inspector):
    listing, event = pending_listing(**DRUG, approval_number=NUMBER), fake_drug()
    handling.dismiss(inspector, event, event.revision, "示例：旧闻")
    assert event.title not in review_page(client_as, listing)
    handling.reopen(inspector, event, event.revision)
    assert event.title in review_page(client_as, listing)
    correct(inspector, event.hits.get(), "denial")
    match_pending()
    assert event.title not in review_page(client_as, listing)


def test_a_supplier_sees_only_released_events_about_its_own_products(client_as):
    listing, event = approved_listing(**DRUG, approval_number=NUMBER), fake_drug()
    seller, rival = client_as(listing.owner), client_as(person("supplier", "sample-rival"))
    for path in (listing.get_absolute_url(), "/warnings/?ours=1", "/inbox/", "/desk/"):
        assert "假兽药" not in seller.get(path).text

    released(event)
    for path in (listing.get_absolute_url(), "/warnings/?ours=1", "/inbox/"):
        assert event.public_title in seller.get(path).text
        assert event.title not in seller.get(path).text
        assert event.public_title not in rival.get(path).text


def test_a_firm_named_after_the_release_is_not_shown_the_event(inspector):
    later, event = supplier_called("南宁示例丰禾饲料有限公司"), released(fake_drug())
    handling.merge(inspector, event, event.revision, event_of(BAD_FEED))
    match_pending()
    assert [each.organisation for each in matches_of(event)] == [later.organisation]
    assert not released_about(later)
    assert alerts().count() == 1


def test_a_report_that_is_split_off_takes_its_matches_along(inspector):
    supplier_called("南宁示例丰禾饲料有限公司")
    event, hit = fake_drug(), report(*BAD_FEED)
    handling.merge(inspector, event, event.revision, hit.event)
    new = handling.split(inspector, event, event.revision, hit)
    match_pending()
    assert (matches_of(event).count(), matches_of(new).count()) == (0, 1)
