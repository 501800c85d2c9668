import hashlib
import io
import zipfile

import pytest
from django.urls import reverse

from shisui.apps.notify.models import Message
from shisui.apps.sources.models import Page
from shisui.apps.supervision.models import Notice
from tests.support.events import BAD_FEED, MAKER, NUMBER, event_of, fake_drug, released
from tests.support.market import approved_listing
from tests.support.people import person

PUBLIC = ["/notices/", "/notices/?q=假兽药", "/notices/feed.atom", "/warnings/", "/search?q=假兽药", "/api/warnings"]


@pytest.fixture
def event(db):
    return fake_drug()


@pytest.fixture
def inspector(client_as):
    return client_as("inspector")


def act(client, event, action, **fields):
    answer = client.post(event.get_absolute_url(), {"action": action, "revision": event.revision, **fields})
    event.refresh_from_db()
    return answer


def release(client, event, **fields):
    wording = {"revision": event.revision, "title": "示例警示", "text": "示例：发现假兽药。", **fields}
    answer = client.post(reverse("watch-release", args=[event.pk]), wording)
    event.refresh_from_db()
    return answer


def test_an_assignee_is_told_and_the_event_moves_to_their_list(client_as, inspector, event):
    assert event.title in inspector.get("/watch/events/?show=waiting").text
    act(client_as("administrator"), event, "assign", assignee=person("inspector").pk)
    assert Message.objects.get(recipient=person("inspector")).path == event.get_absolute_url()
    assert event.title not in inspector.get("/watch/events/?show=waiting").text
    assert event.title in inspector.get("/watch/events/?show=mine").text
    assert act(inspector, event, "assign", assignee=person("farmer").pk).status_code == 200
    assert event.assignee == person("inspector")


def test_events_are_filtered(inspector, event):
    other = event_of(BAD_FEED)
    for query, found in {"q=康牧": [event], "region=广西": [other], "state=verified": [], "show=market": []}.items():
        assert list(inspector.get(f"/watch/events/?{query}").context["page"]) == found, query


def test_dismissing_needs_a_reason(inspector, event):
    act(inspector, event, "dismiss", reason=" ")
    assert event.state == "new"
    act(inspector, event, "dismiss", reason="示例：十年前的旧闻")
    assert event.state == "dismissed"
    assert "十年前的旧闻" in inspector.get(event.get_absolute_url()).text


def test_the_second_of_two_people_is_refused_and_keeps_their_words(client_as, inspector, event):
    seen = event.revision
    act(inspector, event, "verify")
    page = act(client_as("administrator"), event, "dismiss", revision=seen, reason="示例：我的理由").text
    assert event.state == "verified"
    assert "其他人刚刚处理过" in page
    assert "我的理由" in page


def test_a_merged_event_leads_to_the_one_that_took_it(inspector, event):
    other = event_of(BAD_FEED)
    act(inspector, other, "verify", reason="示例：电话核实")
    act(inspector, event, "merge", other=other.pk)
    assert event.hit_count == 2
    assert "电话核实" in inspector.get(other.get_absolute_url(), follow=True).text


def test_a_public_event_is_not_merged_away(inspector, event):
    assert "请先撤回" in act(inspector, event, "merge", other=released(event_of(BAD_FEED)).pk).text
    assert event.hit_count == 1


def test_only_approved_wording_is_public_and_only_while_released(client, inspector, event):
    link = event.hits.get().document.url
    release(inspector, event)
    assert (event.state, client.get(event.get_public_url()).status_code) == ("new", 404)
    act(inspector, event, "verify")
    release(inspector, event, links=["http://127.0.0.1:9/another"])
    assert event.state == "verified"

    release(inspector, event, links=[link])
    for path in [*PUBLIC, event.get_public_url()]:
        assert "示例警示" in client.get(path).text, path
        assert MAKER not in client.get(path).text, path
    assert link in client.get(event.get_public_url()).text
    assert "示例警示" not in client.get("/warnings/?q=康牧").text

    act(inspector, event, "withdraw", reason="示例：复检合格")
    assert not any("示例警示" in client.get(path).text for path in [*PUBLIC, event.get_public_url()])
    assert client.get(event.get_public_url()).status_code == 410


def test_a_notice_is_drafted_from_the_event_and_cites_it(inspector, event):
    path = reverse("watch-notice", args=[event.pk])
    draft = inspector.get(path).context["form"].initial
    assert f"第 {event.pk} 号舆情事件" in draft["body"]
    assert event.hits.get().document.url in draft["body"]
    assert not Notice.objects.exists()
    inspector.post(path, draft)
    assert event.acts.get().path == Notice.objects.get().get_absolute_url()


def test_a_listing_is_suspended_only_by_those_whom_supervision_allows(client_as, inspector, event):
    listing = approved_listing(kind="drug", approval_number=NUMBER)
    path, words = reverse("watch-suspend", args=[event.pk, listing.pk]), {"reason": "示例原因", "advice": "示例建议"}
    colleague = person("inspector", "sample-colleague", listing.organisation)
    assert client_as(colleague).post(path, words).status_code == 403
    assert path in inspector.get(event.get_absolute_url()).text
    inspector.post(path, words)
    listing.refresh_from_db()
    assert listing.suspended
    assert event.acts.get().kind == "suspended"


def test_evidence_gives_the_address_time_and_hash_but_not_the_stored_page(inspector, event):
    document, stored = event.hits.get().document, b"13800000000"
    digest = hashlib.sha256(stored).hexdigest()
    page = Page.objects.create(source=document.source, url=document.url, sha256=digest, compressed=stored)
    event.hits.update(page=page)

    [exhibit] = inspector.get(f"/api/events/{event.pk}/evidence").json()
    assert (exhibit["url"], exhibit["sha256"]) == (page.url, digest)
    assert exhibit["fetched_at"][:19] == page.fetched_at.isoformat()[:19]
    workbook = inspector.get(reverse("watch-evidence", args=[event.pk])).content
    sheet = zipfile.ZipFile(io.BytesIO(workbook)).read("xl/worksheets/sheet1.xml")
    assert digest.encode() in sheet
    assert stored not in sheet


def test_the_api_acts_on_the_revision_that_was_read(inspector, event):
    def send(**act):
        return inspector.post(f"/api/events/{event.pk}/acts", act, content_type="application/json")

    assert inspector.get("/api/events?state=new").json()["items"][0]["revision"] == 1
    assert send(action="verify", revision=1).json()["state"] == "verified"
    assert send(action="dismiss", revision=1, reason="示例").status_code == 409
    assert send(action="release", revision=2).status_code == 409
    answer = send(action="release", revision=2, title="示例警示", text="示例正文").json()
    assert [each["kind"] for each in answer["acts"]] == ["verified", "released"]
