from io import BytesIO
from zipfile import ZipFile

import docx
import pytest
from lxml import etree

from shisui.apps.briefings.making import make
from shisui.apps.briefings.models import Briefing
from shisui.apps.catalog.models import Document
from shisui.apps.watch.models import Event
from tests.apps.briefings.samples import WEEK, article, event, priced
from tests.apps.prices.samples import store
from tests.support.texts import WHEAT

pytestmark = pytest.mark.django_db


def word(client, briefing, query=""):
    return BytesIO(client.get(f"{briefing.get_absolute_url()}word/{query}").getvalue())


def both_texts(client, briefing, query=""):
    file = docx.Document(word(client, briefing, query))
    return client.get(briefing.get_absolute_url() + query).text, "\n".join(each.text for each in file.paragraphs)


def test_any_period_is_made_on_demand_and_kept_once(client_as):
    editor = client_as("editor")
    for day in ("2026-03-04", "2026-03-08"):
        assert "2026年第10周" in editor.post("/briefings/", {"span": "week", "day": day}, follow=True).text
    for day in ("9999-12-31", "0001-01-01", "不是日期"):
        assert editor.post("/briefings/", {"span": "month", "day": day}).context["form"].errors["day"]
    assert Briefing.objects.get().period == WEEK


def test_only_a_supervisor_who_asks_gets_unreleased_events(client_as):
    event("示例未发布")
    event("示例已排除", state="dismissed")
    event("示例原标题", state="released", released_at=WEEK.start, public_title="示例公开标题")
    briefing, inspector = make(WEEK), client_as("inspector")
    for text in (*both_texts(client_as("editor"), briefing), *both_texts(inspector, briefing)):
        assert [words in text for words in ("示例公开标题", "示例未发布", "示例原标题")] == [True, False, False]
    for text in both_texts(inspector, briefing, "?edition=internal"):
        assert [words in text for words in ("内部资料", "示例未发布", "示例已排除")] == [True, True, False]
    header = docx.Document(word(inspector, briefing, "?edition=internal")).sections[0].header
    assert "内部资料" in header.paragraphs[0].text
    for tail in ("", "word/"):
        assert client_as("editor").get(f"{briefing.get_absolute_url()}{tail}?edition=internal").status_code == 403
    Event.objects.update(state="verified")
    assert "示例公开标题" not in "".join(both_texts(client_as("editor"), briefing))


def test_the_word_file_has_real_headings_tables_links_and_charts(client_as, settings):
    settings.SITE_URL = "http://127.0.0.1:9/centre"
    wheat = article(WHEAT)
    store(priced(2, -1, market="=示例<市场>"), priced(2.5, 1, market="=示例<市场>"))
    file = word(client_as("editor"), make(WEEK))
    document, parts = docx.Document(file), ZipFile(file)
    assert [each.text for each in document.paragraphs if each.style.name == "Heading 1"][:2] == ["价格变动", "主要政策"]
    assert [cell.text for cell in document.tables[0].rows[1].cells] == ["番茄 (元/公斤)", "1", "4.00", "5.00", "+25.0%"]
    links = {link.url for each in document.paragraphs for link in each.hyperlinks}
    assert {f"http://127.0.0.1:9/centre{wheat.get_absolute_url()}", wheat.url} <= links
    assert 'w:eastAsia="宋体"' in document.styles["Normal"].element.xml
    chart = etree.fromstring(parts.read("word/charts/chart1.xml"))
    points = chart.iterfind(".//{*}val//{*}pt")
    assert {point.get("idx"): float(point[0].text) for point in points} == {"6": 4, "8": 5}
    assert chart.find(".//{*}smooth").get("val") == "0"
    assert [etree.QName(each).localname for each in chart][-3:] == ["chart", "externalData", "printSettings"]
    assert b"<f>" not in ZipFile(parts.open("word/embeddings/chart1.xlsx")).read("xl/worksheets/sheet1.xml")


def test_crawled_text_stays_text(client_as):
    Document.objects.filter(pk=article(WHEAT).pk).update(title="<b>示例\x0b&", url="javascript:x")
    page, text = both_texts(client_as("editor"), make(WEEK))
    assert ("<b>示例" in page, "javascript:" in page, "<b>示例&" in text) == (False, False, True)
