import pytest

from shisui.apps.prices.charts import stretches
from shisui.apps.prices.figures import latest_prices
from shisui.apps.prices.models import Series
from shisui.apps.sources.models import Source
from shisui.engine.extract.prices.files import quotes_in_file
from tests.apps.prices.samples import day, quote, store
from tests.support.documents import add_document
from tests.support.texts import WHEAT

pytestmark = pytest.mark.django_db
TOMATO = "/prices/product/?product=番茄"


def test_an_alias_finds_the_product_with_its_change_chart_and_page(client):
    document = add_document(WHEAT)
    store(quote(2, 1), quote(2.5), document_id=document.pk)
    text = client.get("/prices/?q=西红柿", follow=True).text
    for wanted in ("<h1>番茄</h1>", "2.50", "▲", "25.0%", "<svg viewBox", document.url):
        assert wanted in text


def test_the_unit_is_remembered_and_only_weights_are_converted(client):
    store(quote(2.1), quote(33, unit="元/箱"))
    client.get("/prices/?per=kg")
    text = client.get(TOMATO).text
    assert "<b>4.20</b> <small>元/公斤" in text
    assert "<b>33.00</b> <small>元/箱" in text


def test_week_month_and_year_compare_with_that_day_or_shortly_before():
    store(quote(1, 366), quote(4, 45), quote(1.6, 10), quote(9, 6, grade="other"), quote(2))
    assert latest_prices("西红柿")[0].changes == {"week": 0.25, "month": None, "year": 1}


def test_averages_keep_kinds_apart_and_compare_the_same_markets(client):
    store(quote(2, 7), quote(2), quote(6, market="乙"), quote(9, 40, market="丙"))
    store(quote(5, price_type="零售价"), quote(30, unit="元/箱"))
    first, *others = client.get("/api/prices/averages?product=番茄&per=jin").json()
    assert (first["price"], first["places"], first["changes"]["week"]) == (4, 2, {"change": 0, "places": 1})
    assert sorted(other["price"] for other in others) == [5, 30]


def test_a_price_is_stale_once_its_series_has_missed_its_turn():
    store(quote(2, 10), quote(2, 11), quote(2, 9, market="周报"), quote(2, 16, market="周报"))
    assert [latest.is_stale for latest in latest_prices("番茄")] == [False, True]


def test_a_region_narrows_the_prices():
    store(quote(2, market="河南示例市场"), quote(3, market=None, region="河南省许昌市"), quote(4))
    assert [latest.price for latest in latest_prices("番茄", "河南省")] == [4, 6]


def test_only_large_recent_changes_are_unusual(client):
    store(quote(2, 1), quote(1), quote(2, 1, market="乙"), quote(2.1, market="乙"))
    store(quote(2, 31, market="丙"), quote(4, 30, market="丙"))
    assert [move["change"] for move in client.get("/api/prices/moves").json()] == [-0.5]
    assert "▼" in client.get("/prices/moves/").text


def test_a_line_breaks_at_a_gap():
    assert [len(part) for part in stretches([(day, 1) for day in (1, 2, 3, 9, 10, 20)])] == [3, 2, 1]
    assert len(stretches([(day, 1) for day in (1, 8, 15, 23)])) == 1


@pytest.mark.parametrize("visibility", ["internal", "review"])
def test_nothing_shows_of_a_source_that_is_not_published(client, client_as, visibility):
    store(quote(2, 1), quote(3))
    Source.objects.update(visibility=visibility)
    pk = Series.objects.get().pk
    lists = ["/prices/", TOMATO, "/prices/moves/", "/api/prices/moves"]
    lists += [f"/api/prices/{route}?product=番茄" for route in ("latest", "export")]
    for address in lists:
        assert "示例市场" not in client.get(address).text
        assert ("示例市场" in client_as("editor").get(address).text) == (visibility == "internal")
    assert client.get("/api/prices/products").json()["count"] == 0
    for address in (f"/prices/series/{pk}/", f"/api/prices/series/{pk}", f"/api/prices/series/{pk}/export"):
        assert client.get(address).status_code == 404


@pytest.mark.parametrize("format", ["csv", "xlsx"])
def test_an_export_can_be_imported_again(client, format):
    store(quote(2, 1, low=1.5, high=2.5, grade="精品", origin="山东", price_type="批发价"))
    content = client.get(f"/api/prices/series/{Series.objects.get().pk}/export?format={format}").content
    tally = store(*quotes_in_file(content, name=f"export.{format}"))
    assert (tally.total, tally.duplicate) == (1, 1)


def test_a_series_shows_its_days_and_what_was_corrected(client):
    store(quote(2, 1), quote(2.2))
    store(quote(2.4))
    pk = Series.objects.get().pk
    assert "<del>2.20</del>" in client.get(f"/prices/series/{pk}/").text
    [price] = client.get(f"/api/prices/series/{pk}?since={day()}").json()["items"]
    assert (price["average"], price["unit"], price["yuan_per_kg"]) == (2.4, "元/斤", 4.8)


def test_odd_text_and_options_stay_harmless(client):
    store(quote(product="<i>菜/", market="<i>"))
    for address in ("/prices/?page=x&per=x", "/prices/product/?product=<i>菜/&days=0&order=x&compare=x"):
        text = client.get(address).text
        assert "&lt;i&gt;" in text
        assert "<i>" not in text


@pytest.mark.parametrize("ago", [0, 1])
def test_the_chart_takes_a_markets_running_series_over_a_single_price(client, ago):
    store(quote(2.4, grade="一级"))
    store(quote(2.0, ago=ago), quote(2.1, ago=ago + 1))
    (line,) = client.get(TOMATO).context["chart"].lines
    assert line.series.previous_date
