"""Real servers, found in the TEST_ variables that `.ci/services` sets. A test that needs a missing one is skipped.

PYTEST_DONT_REWRITE: the settings import this before pytest does.
"""

import os
from contextlib import contextmanager
from urllib.parse import urlsplit
from uuid import uuid4

import psycopg
import pytest

IS_PRODUCTION = os.environ.get("TEST_STACK") == "production"


def service_url(name):
    variable = f"TEST_{name}_URL"
    if IS_PRODUCTION and variable not in os.environ:
        raise pytest.UsageError(f"TEST_STACK=production needs {variable}")
    return os.environ.get(variable) or pytest.skip(f"{variable} is not set")


def postgresql_server():
    """The variable names SQLAlchemy's driver too, for the tests of outside databases."""
    return urlsplit(service_url("POSTGRESQL"))._replace(scheme="postgresql")


def own_name():
    return f"shisui_test_{uuid4().hex[:12]}"


def production_variables(database_url, prefix):
    """Redis needs no name of its own: a queue is named after its installation."""
    return {
        "SHISUI_DATABASE_URL": database_url,
        "SHISUI_REDIS_URL": service_url("REDIS"),
        "SHISUI_OPENSEARCH_URL": service_url("OPENSEARCH"),
        "SHISUI_OPENSEARCH_PREFIX": prefix,
    }


@contextmanager
def empty_database(options=""):
    server, name = postgresql_server(), own_name()
    with psycopg.connect(server.geturl(), autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name} {options}")
        try:
            yield server._replace(path=name).geturl()
        finally:
            connection.execute(f"DROP DATABASE {name} WITH (FORCE)")


@pytest.fixture
def postgresql_url():
    """An empty database of the test's own."""
    with empty_database() as url:
        yield url


@pytest.fixture
def redis_url():
    return service_url("REDIS")


@pytest.fixture
def opensearch_url():
    return service_url("OPENSEARCH")
