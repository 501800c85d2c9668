"""A signed-in person's requests to a real server."""

from http.client import HTTPConnection

from django.core.files.uploadedfile import SimpleUploadedFile
from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart

from tests.faults.inputs import run_python

_CSRF_TOKEN = "a" * 32


def sign_in(shisui, role):
    """The session of a new person."""
    code = f"""
from django.test import Client
from shisui.apps.accounts.models import User
client, person = Client(), User.objects.create(username="sample-{role}", role="{role}")
client.force_login(person, "django.contrib.auth.backends.ModelBackend")
print(client.session.session_key)
"""
    return run_python(shisui, code)


def send(server, session, path, **fields):
    """The status and page that it leads to, in English. With fields it is a POST; a file is a name and its content."""
    cookies = f"sessionid={session}; csrftoken={_CSRF_TOKEN}; django_language=en"
    headers = {"Cookie": cookies, "X-CSRFToken": _CSRF_TOKEN, "Content-Type": MULTIPART_CONTENT}
    fields = {name: SimpleUploadedFile(*each) if isinstance(each, tuple) else each for name, each in fields.items()}
    body = encode_multipart(BOUNDARY, fields) if fields else None
    connection = HTTPConnection(server.url.removeprefix("http://"), timeout=300)
    try:
        connection.request("POST" if fields else "GET", path, body, headers)
        response = connection.getresponse()
        if response.status == 302:
            return send(server, session, response.headers["Location"])
        return response.status, response.read().decode()
    finally:
        connection.close()
