"""With TEST_STACK=production, each test runs on PostgreSQL, Redis and OpenSearch in place of the embedded stores."""

from contextlib import contextmanager
from pathlib import Path
from urllib.request import ProxyHandler, Request, build_opener

import pytest
from django.db import connection

from tests.support.commands import Shisui
from tests.support.services import IS_PRODUCTION, empty_database, own_name, production_variables, service_url

ENGINE = Path(__file__).parent.parent / "engine"  # has no database, and tests both keyword indexes itself


def pytest_collection_modifyitems(config, items):
    if IS_PRODUCTION:
        config.hook.pytest_deselected(items=list(filter(_is_embedded_only, items)))
        items[:] = [item for item in items if not _is_embedded_only(item)]


def _is_embedded_only(item):
    return item.get_closest_marker("embedded") or item.path.is_relative_to(ENGINE)


@contextmanager
def own_indexes():
    prefix = own_name()
    yield prefix
    build_opener(ProxyHandler({})).open(Request(f"{service_url('OPENSEARCH')}/{prefix}*", method="DELETE")).close()


@pytest.fixture
def shisui(tmp_path):
    if not IS_PRODUCTION:
        yield Shisui(tmp_path / "data")
        return
    with empty_database() as database, own_indexes() as prefix:
        yield Shisui(tmp_path / "data", **production_variables(database, prefix))


@pytest.fixture(scope="session")
def django_db_setup(django_db_setup, django_db_blocker):
    """The tables of readings are made outside any test's transaction."""
    from shisui.apps.sensors.storage.database import store

    if connection.vendor == "postgresql":
        with django_db_blocker.unblock():
            store()
    yield
    if connection.vendor == "postgresql":  # threads that tests started may still be connected
        with django_db_blocker.unblock(), connection.cursor() as cursor:
            others = "datname = current_database() AND pid != pg_backend_pid()"
            cursor.execute(f"SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE {others}")


@pytest.fixture
def _django_db_helper(_django_db_helper):
    """Django empties only its models' tables after a test that commits."""
    yield
    if connection.vendor == "postgresql" and not connection.in_atomic_block:
        with connection.cursor() as cursor:
            cursor.execute("TRUNCATE readings, reading_hours, reading_exclusions, reading_changes")


@pytest.fixture(autouse=IS_PRODUCTION)
def own_keyword_index(settings):
    with own_indexes() as settings.OPENSEARCH_PREFIX:
        yield
