"""The reporter's form, the upload page and the queue."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from shisui.apps.prices.models import HeldPrice, Price, Series, State
from shisui.apps.prices.visibility import doubtful_prices
from shisui.apps.sources.registering import own
from tests.apps.prices.samples import day, public_prices, quote, store
from tests.support.documents import add_source

REPORT = "/prices/report/?market=示例市场"
CUCUMBER = {"new0-product": "黄瓜", "new0-unit": "斤", "new0-average": "１。５"}


@pytest.fixture
def reporter(client_as):
    store(quote(2, 2), quote(2.2, 1), source=own(), state=State.ENTERED)
    return client_as("reporter")


@pytest.fixture
def editor(client_as):
    return client_as("editor")


def tomato(**fields):
    pk = Series.objects.get(name="番茄").pk
    return {"known": pk} | {f"{pk}-{name}": value for name, value in fields.items()}


def decide_all(editor, reason, decision, **fields):
    return editor.post("/prices/review/", {"reason": reason, "decision": decision, "newest": 10**6} | fields)


def test_a_report_starts_from_the_day_before_and_takes_new_products(reporter):
    assert 'value="2.2"' in reporter.get(REPORT).text
    assert reporter.post(REPORT, tomato(average="2.3") | CUCUMBER).status_code == 302
    assert (public_prices(), public_prices("黄瓜")) == ([2.3], [1.5])


def test_a_mistake_shows_on_its_row_and_loses_nothing(reporter):
    text = reporter.post(REPORT, tomato(low="3", high="2") | CUCUMBER).text
    assert (text.count("card faulty"), 'value="１。５"' in text) == (1, True)
    assert not Price.objects.filter(date=day()).exists()


def test_an_unusual_price_is_queried_and_then_goes_to_an_editor(reporter):
    assert "与近期价格相差过大" in reporter.post(REPORT, tomato(average="22")).text
    reporter.post(REPORT, tomato(average="22") | {"confirmed": "on"})
    assert (public_prices(), HeldPrice.objects.get().doubt) == ([2.2], "jump")


def test_correcting_an_unusual_price_takes_it_out_of_the_queue(reporter):
    unusual = tomato(average="22") | {"confirmed": "on"}
    reporter.post(REPORT, unusual)
    reporter.post(REPORT, tomato(average="2.3"))
    assert (public_prices(), doubtful_prices().count()) == ([2.3], 0)
    reporter.post(REPORT, unusual)
    assert (public_prices(), doubtful_prices().get().average) == ([2.3], 22)


def test_a_saved_price_can_be_taken_back_and_given_again(reporter):
    for fields, shown in (({}, 2.3), ({"out": "on"}, 2.2), ({}, 2.3)):
        reporter.post(REPORT, tomato(average="2.3", **fields))
        assert public_prices() == [shown]


def test_more_rows_keep_what_was_typed_and_save_nothing(reporter):
    text = reporter.post(REPORT, tomato(average="2.3") | CUCUMBER | {"more": ""}).text
    assert all(wanted in text for wanted in ("new2-product", 'value="黄瓜"', 'value="2.3"'))
    assert public_prices() == [2.2]


def test_an_upload_is_previewed_and_then_confirmed_without_the_file(editor):
    file = SimpleUploadedFile("a.csv", "品名,价格,日期\n西红柿,2,2026-03-05\n黄瓜,0,2026-03-05\n".encode("gbk"))
    preview = editor.post("/prices/upload/", {"file": file, "unit": "元/斤"})
    assert "第 3 行" in preview.text
    assert not Price.objects.exists()
    editor.post("/prices/upload/", preview.context["form"].data | {"confirm": ""})
    assert public_prices() == [2]


def test_a_file_that_is_not_prices_is_refused_with_a_message(editor):
    file = SimpleUploadedFile("a.csv", "姓名,部门\n甲,乙\n".encode())
    assert "notice error" in editor.post("/prices/upload/", {"file": file}).text


def test_an_editor_corrects_and_accepts_a_held_price(editor):
    store(quote(unit=None))
    address = f"/prices/review/{HeldPrice.objects.get().pk}/"
    assert address in editor.get("/prices/review/").text
    fields = {"product": "西红柿", "date": day(), "average": "2", "decision": "accept"}
    assert "errorlist" in editor.post(address, fields).text
    editor.post(address, fields | {"unit": "元/斤"})
    assert (public_prices(), store(quote(unit=None)).duplicate, doubtful_prices().count()) == ([2], 1, 0)


def test_bulk_decisions_keep_to_their_source_and_reason(editor):
    other = add_source()
    store(quote(unit=None), quote(date=None))
    store(quote(unit=None), quote(date=None), source=other)
    decide_all(editor, "no_unit", "reject", source=other.pk)
    assert HeldPrice.objects.get(state=State.REJECTED).source == other


def test_bulk_acceptance_leaves_what_needs_a_person(editor):
    store(quote(2), quote(3), quote(unit=None))
    for reason in ("conflict", "no_unit"):
        decide_all(editor, reason, "accept")
    assert (public_prices(), doubtful_prices().count()) == ([], 3)


def test_bulk_acceptance_leaves_a_mistyped_year(editor):
    store(quote(2), quote(3, -3650), quote(4, 20_000))
    for reason in ("future_date", "ambiguous"):
        decide_all(editor, reason, "accept")
    assert (public_prices(), doubtful_prices().count()) == ([2], 2)


def test_the_prices_of_a_source_held_for_review_wait_in_the_queue(editor):
    source = add_source(visibility="review")
    store(quote(2, 1), source=source)
    assert (public_prices(), "西红柿" in editor.get("/prices/review/").text) == ([], True)
    decide_all(editor, "unreviewed", "accept")
    store(quote(2.5), source=source)
    assert public_prices() == [2]


def test_a_price_that_still_waits_is_not_called_saved(reporter):
    for _ in range(2):
        text = reporter.post(REPORT, tomato(average="22") | {"confirmed": "on"}, follow=True).text
        assert "已保存 0 条" in text
