import io
import tracemalloc

import pytest
from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart
from django.urls import get_resolver

from shisui.apps.branding.current import branding
from shisui.site.edge.bodies import FILE_MEGABYTES, MEGABYTE
from tests.support.people import photo


class Endless:
    taken = 0

    def read(self, size):
        self.taken += size
        return b"a" * size

    readline = read


def send(client, path, body, **headers):
    client.handler.enforce_csrf_checks = True
    client.cookies["csrftoken"] = "a" * 32
    return client.generic("POST", path, CONTENT_TYPE=MULTIPART_CONTENT, **{"wsgi.input": body}, **headers)


@pytest.mark.parametrize(
    ("role", "path", "megabytes", "says"),
    [
        (None, "/login/", 3, "最多接收 2 MB"),
        (None, "/sensors/upload/", 3, "请先登录"),
        ("member", "/sensors/upload/", 3, "最多接收 2 MB"),
        ("editor", "/prices/upload/", 53, "最多接收 50 MB"),
        ("administrator", "/api/subscriptions", 3, '"detail"'),
    ],
)
def test_too_large_a_body_is_refused_unread(client_as, role, path, megabytes, says):
    body = Endless()
    response = send(client_as(role), path, body, CONTENT_LENGTH=str(megabytes * MEGABYTE))
    assert (response.status_code, body.taken) == (413, 0)
    assert says in response.text


@pytest.mark.parametrize(("role", "most"), [(None, 2), ("editor", 52)])
def test_a_chunked_body_is_cut_off_at_the_limit_and_kept_out_of_memory(client_as, role, most):
    client, body = client_as(role), Endless()
    send(client, "/login/", Endless(), HTTP_TRANSFER_ENCODING="chunked")  # loads the templates
    tracemalloc.start()
    response = send(client, "/prices/upload/", body, HTTP_TRANSFER_ENCODING="chunked")
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert (response.status_code, body.taken // MEGABYTE) == (413, most)
    assert peak < 5 * MEGABYTE


def test_a_chunked_upload_within_the_limit_arrives(client_as):
    form = {"name": "示例", "logo": io.BytesIO(photo().read() + bytes(3 * MEGABYTE)), "csrfmiddlewaretoken": "a" * 32}
    body = io.BytesIO(encode_multipart(BOUNDARY, form))
    assert send(client_as("administrator"), "/branding/", body, HTTP_TRANSFER_ENCODING="chunked").status_code == 302
    assert branding().logo


def test_an_upload_forms_text_has_the_small_limit(client_as):
    response = client_as("administrator").post("/branding/", {"name": "a" * 3 * MEGABYTE})
    assert response.status_code == 413
    assert "提交的内容太大" in response.text


def test_every_larger_limit_names_a_route():
    assert set(FILE_MEGABYTES) <= set(get_resolver().reverse_dict)
