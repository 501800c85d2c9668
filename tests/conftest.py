import signal
from contextlib import ExitStack

import pytest
from django.test import Client
from django.utils import translation
from hypothesis import settings as hypothesis_settings

from shisui.apps.accounts.models import User
from tests.support.people import person
from tests.support.website import Website

pytest_plugins = ["tests.support.services", "tests.support.indexes", "tests.support.stacks"]

signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job ignores Ctrl-C, and its commands would too

hypothesis_settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
hypothesis_settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--no-skips", action="store_true", help="fail if any test is skipped")


def pytest_sessionfinish(session):
    if hasattr(session.config, "workerinput"):  # xdist's workers report to the one that started them
        return
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    if session.config.getoption("--no-skips") and reporter.stats.get("skipped"):
        session.exitstatus = pytest.ExitCode.TESTS_FAILED


@pytest.fixture(autouse=True)
def own_data_folder(settings, tmp_path):
    settings.DATA_DIR = tmp_path
    yield
    translation.deactivate()


@pytest.fixture
def start_website():
    with ExitStack() as stack:
        yield lambda *address: stack.enter_context(Website(*address))


@pytest.fixture
def website(start_website):
    return start_website()


@pytest.fixture
def client_as(db):
    """A browser signed in as a user or with a role, or a visitor's for None."""

    def signed_in(role):
        client = Client()
        if role:
            user = role if isinstance(role, User) else person(role)
            client.force_login(user, "django.contrib.auth.backends.ModelBackend")
        return client

    return signed_in
