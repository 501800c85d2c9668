import pytest

from tests.support.people import person


@pytest.fixture
def member(db):
    return person("member")
