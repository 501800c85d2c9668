from io import BytesIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.template.loader import render_to_string
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from PIL import Image

from shisui.apps.branding.current import BRANDING_FILE, Branding, branding, save
from tests.support.people import photo

NAME = "示例<县>农业网"
FILLED = {"name": NAME, "icp_number": " 京ｉｃｐ备00000000号-1", "police_number": "京公网安备 11000000000000号"}


@pytest.fixture
def send(client_as):
    administrator = client_as("administrator")
    return lambda **fields: administrator.post("/branding/", FILLED | fields)


def test_the_name_and_filing_numbers_show_on_pages_and_in_feeds(send, client):
    assert "beian" not in client.get("/").text
    assert send(operator="示例农业局").status_code == 302
    page = client.get("/").text
    assert page.count("示例&lt;县&gt;农业网") == 2
    assert "拾穗" not in page
    assert "主办单位：示例农业局" in page
    assert 'href="https://beian.miit.gov.cn/" target="_blank" rel="noreferrer">京ICP备00000000号-1<' in page
    assert "webSearch?code=11000000000000" in page
    for text in (client.get(reverse("notice-feed")).text, render_to_string("500.html")):
        assert "示例&lt;县&gt;农业网" in text


def test_they_cost_no_query(db, client, django_assert_num_queries):
    client.get("/login/")
    with CaptureQueriesContext(connection) as plain:
        client.get("/login/")
    assert len(plain) == 0
    save(Branding(name="示例农业网"))
    with django_assert_num_queries(0):
        assert "示例农业网" in client.get("/login/").text


def test_the_logo_is_made_anew_kept_and_removed(send, client):
    content = photo((1200, 600), "PNG").read() + b"<script>"
    send(logo=SimpleUploadedFile("logo.png", content))
    address = branding().logo_url
    assert f'src="{address}"' in client.get("/").text
    logo = client.get(address).content
    assert (Image.open(BytesIO(logo)).size, b"<script>" in logo) == ((288, 144), False)
    send(name="示例二")
    assert branding().logo_url == address
    send(remove_logo="on")
    assert client.get(address).url.endswith("icon.svg")


@pytest.mark.parametrize(
    "fields",
    [{"logo": SimpleUploadedFile("logo.svg", b"<svg/>")}, {"icp_number": "00000000"}, {"police_number": "京123号"}],
)
def test_a_faulty_form_changes_nothing(send, fields):
    assert "errorlist" in send(**fields).text
    assert branding() == Branding()


def test_a_name_is_one_line(send):
    send(name="示例\r\n农业\x01网")
    assert branding().name == "示例 农业网"


def test_a_damaged_file_leaves_the_site_open(send, client, tmp_path):
    (tmp_path / BRANDING_FILE).write_text("{")
    assert "拾穗" in client.get("/").text
    send()
    assert branding().name == NAME
