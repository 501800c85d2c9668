import os
import uuid

import pytest
from django.db.utils import ConnectionHandler
from django.utils.connection import ConnectionProxy
from sqlalchemy import make_url

from shisui.apps.sensors.storage import database


@pytest.fixture(params=["default", pytest.param("postgresql", marks=pytest.mark.embedded)])
def either_store(request, monkeypatch, db):
    """Only the readings move to PostgreSQL, into a schema of their own."""
    if request.param == "default":
        yield
        return
    url = make_url(os.environ.get("TEST_POSTGRESQL_URL") or pytest.skip("TEST_POSTGRESQL_URL is not set"))
    schema = f"readings_{uuid.uuid4().hex}"
    place = {"NAME": url.database, "USER": url.username, "PASSWORD": url.password, "HOST": url.host, "PORT": url.port}
    options = {"options": f"-c search_path={schema} -c synchronous_commit=off"}
    handler = ConnectionHandler({"default": {"ENGINE": "django.db.backends.postgresql", "OPTIONS": options, **place}})
    monkeypatch.setattr(database, "connection", ConnectionProxy(handler, "default"))
    handler["default"].cursor().execute(f"CREATE SCHEMA {schema}")
    yield
    handler["default"].cursor().execute(f"DROP SCHEMA {schema} CASCADE")
    handler.close_all()
