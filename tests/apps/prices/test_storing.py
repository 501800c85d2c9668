from datetime import date

import pytest

from shisui.apps.catalog import reviewing as documents
from shisui.apps.catalog.models import Document
from shisui.apps.prices import reviewing
from shisui.apps.prices.models import Correction, HeldPrice, Price, Series, State
from shisui.apps.prices.retracting import retract_others
from shisui.apps.sources.models import Page
from shisui.apps.sources.registering import imported
from tests.apps.prices.samples import public_prices, quote, store
from tests.support.documents import add_document, add_source
from tests.support.texts import WHEAT

pytestmark = pytest.mark.django_db


def page():
    return Page.objects.create(source=imported("sample"), url="http://127.0.0.1:9/p.html", compressed=b"").pk


def test_a_price_keeps_its_spelling_and_gains_a_name_and_a_weight():
    store(quote())
    assert list(Series.objects.values_list("product", "name", "unit", "per_kilogram")) == [
        ("西红柿", "番茄", "元/斤", 2)
    ]


def test_storing_again_adds_nothing_even_after_a_rejection():
    quotes = [quote(), quote(), quote(unit=None), quote(date=None)]
    first = store(*quotes)
    reviewing.reject(HeldPrice.objects.first())
    assert (first.added, first.duplicate, first.reasons) == (1, 1, {"no_unit": 1, "no_date": 1})
    assert store(*quotes).duplicate == 4
    assert (Price.objects.count(), HeldPrice.objects.count()) == (1, 2)


def test_a_correction_keeps_the_old_value_and_the_old_file_does_not_undo_it():
    store(quote(2))
    assert store(quote(2.5)).corrected == 1
    assert store(quote(2)).outdated == 1
    assert (public_prices(), Correction.objects.get().average) == ([2.5], 2)


def test_a_page_may_take_back_its_own_correction_but_an_older_copy_may_not():
    pages = [page() for _ in range(4)]
    for page_id, price in zip(pages[1:], (2, 2.5, 2), strict=True):
        store(quote(price), page_id=page_id)
    assert store(quote(3), page_id=pages[0]).outdated == 1
    assert public_prices() == [2]


def test_an_older_article_read_later_does_not_replace_a_newer_one():
    newer, older = (add_document(WHEAT, published=date(2026, 3, day)) for day in (6, 5))
    store(quote(2.5), document_id=newer.pk, page_id=page())
    store(quote(2), document_id=older.pk, page_id=page())
    assert public_prices() == [2.5]


def test_two_prices_for_one_thing_are_both_held():
    assert store(quote(2), quote(3), quote(4, grade="精品")).reasons == {"conflict": 2}
    assert public_prices() == [4]


def test_a_jump_is_held_until_an_editor_accepts_the_new_level():
    assert store(quote(2, 3), quote(2.1, 2), quote(21, 1, row=7)).doubtful[0].row == 7
    assert public_prices() == [2.1]
    assert reviewing.accept_held(HeldPrice.objects.all()) == 1
    assert store(quote(22)).added == 1


def test_no_job_overwrites_an_editor():
    store(quote(2))
    reviewing.accept(Price.objects.get(), quote(2.2))
    assert store(quote(2)).outdated == 1
    assert store(quote(2.4)).reasons == {"conflict": 1}
    assert public_prices() == [2.2]


def test_a_dry_run_counts_the_same_and_stores_nothing():
    quotes = [quote(2, 2), quote(2, 1), quote(20), quote(2, 2)]
    preview = store(*quotes, dry_run=True)
    assert not Series.objects.exists()
    assert preview == store(*quotes)


def test_a_series_longer_than_a_batch_is_stored_whole():
    tally = store(*(quote(2, ago) for ago in range(1600) for _ in range(2)))
    assert (tally.added, tally.duplicate, Series.objects.count()) == (1600, 1600, 1)


def test_personal_numbers_are_masked():
    store(quote(unit=None, written="西红柿 2 电话13812345678"))
    assert "13812345678" not in HeldPrice.objects.get().written


def test_the_prices_of_a_dropped_document_go_and_come_back_with_it():
    store(quote(2, 1))
    store(quote(3), document_id=add_document(WHEAT).pk)
    documents.drop(Document.objects.all())
    assert public_prices() == [2]
    documents.keep(Document.objects.all())
    assert public_prices() == [3]


def test_prices_follow_a_change_in_their_source():
    source = add_source()
    store(quote(), source=source)
    for visibility, shown in (("review", []), ("published", [2]), ("internal", [])):
        source.visibility = visibility
        source.save()
        assert public_prices() == shown


def test_a_retracted_held_price_returns_to_the_queue_with_the_page_that_gives_it_again():
    document, first, second = add_document(WHEAT).pk, page(), page()
    store(quote(unit=None), document_id=document, page_id=first)
    assert retract_others(imported("sample"), [], document_id=document, page_id=first) == 1
    again = store(quote(unit=None), quote(unit=None), document_id=document, page_id=second)
    assert (again.held, again.duplicate) == (1, 1)
    assert HeldPrice.objects.values_list("state", "page").get() == (State.COLLECTED, second)
