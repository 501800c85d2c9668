import json
import re

import pytest
from django.core.exceptions import PermissionDenied
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test.utils import CaptureQueriesContext

from shisui.apps.accounts import desk, personal_data
from shisui.apps.accounts.models import AuditEntry, Organisation, User
from shisui.apps.supervision import complaints
from shisui.apps.supervision.models import Complaint
from shisui.apps.supervision.notices import Wording, publish
from shisui.apps.supervision.suspensions import suspend
from shisui.engine.errors import InputError
from tests.support.market import approved_listing, pending_listing
from tests.support.people import person, photo


@pytest.fixture
def complaint(farmer, listing):
    return complaints.file_complaint(farmer, "示例：饲料结块", listing=listing, batch_number="b1", photos=[b"jpeg"])


def test_a_farmer_complains_of_a_withdrawn_product_with_a_photo(client_as, farmer, inspector):
    listing = approved_listing(withdrawn=True)
    sent = {"description": "示例：饲料发霉", "batch_number": "ａ２０２６", "photo": photo(kind="PNG")}
    page = client_as(farmer).post(f"/complaints/new/{listing.pk}/", sent, follow=True)

    complaint = Complaint.objects.get()
    assert re.fullmatch(r"\d{4}(-\d{4}){3}", complaint.number)
    assert complaint.number in page.text
    assert (complaint.batch_number, complaint.version) == ("A2026", listing.live)
    assert complaint.number in inspector.inbox.get().title
    served = client_as(inspector).get(f"{complaint.get_absolute_url()}{complaint.photos.get().pk}.jpg")
    assert served.content.startswith(b"\xff\xd8")
    assert "no-store" in served["Cache-Control"]


def test_a_farmer_complains_of_something_bought_elsewhere(client_as, farmer):
    client_as(farmer).post("/complaints/new/", {"product": "示例兽药", "seller": "示例门市", "description": "无效"})
    assert Complaint.objects.values_list("product", "seller", "listing").get() == ("示例兽药", "示例门市", None)


def test_a_second_tap_files_no_second_case(client_as, farmer, listing):
    for _ in range(2):
        client_as(farmer).post(f"/complaints/new/{listing.pk}/", {"description": "示例", "photo": photo()})
    assert Complaint.objects.get().photos.count() == 1


def test_a_bad_photo_files_nothing_and_keeps_the_text(client_as, farmer, listing):
    sent = {"description": "示例：饲料发霉", "photo": SimpleUploadedFile("a.jpg", b"not a picture")}
    assert "示例：饲料发霉" in client_as(farmer).post(f"/complaints/new/{listing.pk}/", sent).text
    assert not Complaint.objects.exists()


def test_the_form_does_not_reveal_an_unreviewed_listing(client_as, farmer):
    assert client_as(farmer).get(f"/complaints/new/{pending_listing().pk}/").status_code == 404


def test_filing_is_rate_limited(client_as, farmer):
    client = client_as(farmer)
    assert [client.post("/complaints/new/").status_code for _ in range(21)][-2:] == [200, 429]


def test_the_seller_learns_nothing_of_who_complained(client_as, complaint, farmer, inspector, listing):
    complaints.take(inspector, complaint)
    complaints.close(inspector, complaint, "upheld", "示例结果")
    suspension = suspend(inspector, listing, "示例原因")
    seller, client = listing.owner, client_as(listing.owner)

    assert client.get(complaint.get_absolute_url()).status_code == 404
    seen = [client.get(each.get_absolute_url()).text for each in (listing, suspension)]
    seen += [str(list(seller.inbox.values())), json.dumps(personal_data.export_all(seller), default=str)]
    assert not [text for text in seen if farmer.username in text or complaint.number in text]
    assert not AuditEntry.objects.filter(actor=farmer).exists()


def test_the_farmer_follows_the_case_to_its_outcome(client_as, complaint, farmer, inspector):
    address, working = complaint.get_absolute_url(), client_as(inspector)
    working.post(address, {"action": "take"})
    working.post(address, {"action": "note", "text": "示例：已抽样"})
    working.post(address, {"action": "note", "text": "示例：内部线索", "internal": "on"})
    client_as(farmer).post(address, {"action": "note", "text": "示例：补充", "photo": photo()})
    assert "示例：补充" in working.get(address).text
    working.post(address, {"action": "close", "finding": "upheld", "outcome": "示例：已责令退款"})

    page, export = client_as(farmer).get(address).text, str(personal_data.export_all(farmer))
    for text in (page, export):
        assert "示例：已抽样" in text
        assert "示例：已责令退款" in text
        assert "内部线索" not in text
    assert complaint.photos.count() == 2
    assert farmer.inbox.count() == 4
    assert {"case-taken", "case-noted", "case-closed"} <= set(AuditEntry.objects.values_list("action", flat=True))


@pytest.mark.parametrize("action", ["take", "close", "hand-back"])
def test_a_farmer_cannot_work_their_own_case(client_as, complaint, farmer, action):
    sent = {"action": action, "finding": "upheld", "outcome": "示例"}
    assert client_as(farmer).post(complaint.get_absolute_url(), sent).status_code == 403


def test_two_inspectors_cannot_both_take_or_close_a_case(client_as, complaint, inspector):
    other, stale = person("inspector", "sample-other"), Complaint.objects.get()
    complaints.take(inspector, complaint)
    with pytest.raises(InputError):
        complaints.take(other, stale)
    complaints.close(inspector, complaint, "upheld", "示例：第一个结果")
    for late in (inspector, other):
        sent = {"action": "close", "finding": "unfounded", "outcome": "示例：第二个结果"}
        assert "示例：第二个结果" in client_as(late).post(stale.get_absolute_url(), sent).text
    assert Complaint.objects.get().outcome == "示例：第一个结果"


def test_a_case_handed_back_or_abandoned_can_be_taken_again(complaint, inspector):
    other = person("inspector", "sample-other")
    complaints.take(inspector, complaint)
    complaints.hand_back(inspector, complaint)
    complaints.take(other, complaint)
    User.objects.filter(pk=other.pk).update(is_active=False)
    complaints.take(inspector, complaint)
    assert complaint.inspector == inspector
    assert complaint.farmer.inbox.filter(key__contains="taken").count() == 3


@pytest.mark.parametrize("bought_here", [True, False])
def test_an_inspector_never_meets_a_case_about_their_own_organisation(client_as, farmer, listing, bought_here):
    insider = person("inspector", "sample-insider", listing.organisation)
    outsider = person("inspector", "sample-outsider", Organisation.objects.create(name="示例执法队", kind="inspector"))
    about = {"listing": listing} if bought_here else {"product": "饲料", "seller": f"{listing.organisation}门市"}
    complaint = complaints.file_complaint(farmer, "示例", **about)

    assert (insider.inbox.count(), outsider.inbox.count()) == (0, 1)
    for address in ("/cases/", listing.get_absolute_url()):
        assert complaint.number not in client_as(insider).get(address).text
    assert complaint.number in client_as(outsider).get("/cases/").text
    assert client_as(insider).get(complaint.get_absolute_url()).status_code == 404
    with pytest.raises(PermissionDenied):
        complaints.take(insider, complaint)


@pytest.mark.parametrize("bought_here", [True, False])
def test_a_case_returns_to_the_queue_when_its_inspector_joins_the_seller(farmer, inspector, listing, bought_here):
    about = {"listing": listing} if bought_here else {"product": "饲料", "seller": f"{listing.organisation}门市"}
    complaint, colleague = complaints.file_complaint(farmer, "示例", **about), person("inspector", "sample-colleague")
    complaints.take(inspector, complaint)
    with pytest.raises(InputError):
        complaints.take(colleague, complaint)
    User.objects.filter(pk=inspector.pk).update(organisation=listing.organisation)
    complaints.take(colleague, complaint)
    assert complaint.inspector == colleague


def test_too_many_photos_file_nothing(farmer, listing):
    with pytest.raises(InputError):
        complaints.file_complaint(farmer, "示例", listing=listing, photos=[b"jpeg"] * 10)
    assert not Complaint.objects.exists()


def test_a_case_outlives_its_authors_account(client_as, complaint, farmer, inspector):
    personal_data.erase_all(farmer)
    complaints.take(inspector, complaint)
    assert complaint.farmer is None
    assert farmer.username not in client_as(inspector).get(complaint.get_absolute_url()).text


def test_desks_count_what_awaits(complaint, farmer, inspector):
    assert (1, "/cases/") in [(item.count, item.url) for item in desk.items_for(inspector)]
    assert (1, "/complaints/") in [(item.count, item.url) for item in desk.items_for(farmer)]


def test_list_pages_make_a_fixed_number_of_queries(client_as, farmer, inspector):
    addresses = ["/cases/", "/notices/", "/notices/feed.atom", "/api/notices", "/recalls/", "/recalls/suppliers/"]
    pages = [(client_as(farmer), "/complaints/"), *((client_as(inspector), address) for address in addresses)]

    def queries_after_adding(names):
        for name in names:
            listing = approved_listing(person("supplier", f"sample-{name}"), kind="equipment")
            complaints.file_complaint(farmer, "示例", listing=listing)
            suspend(inspector, listing, "示例")
            publish(inspector, Wording("示例", "示例"))
        with CaptureQueriesContext(connection) as queries:
            assert {client.get(address).status_code for client, address in pages} == {200}
        return len(queries)

    queries_after_adding("")  # the first request sets the data folder up
    assert queries_after_adding("a") == queries_after_adding("bcd")
