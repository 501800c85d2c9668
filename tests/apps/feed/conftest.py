import pytest

from tests.support.people import person


@pytest.fixture
def farmer(db):
    return person("farmer")


@pytest.fixture
def browser(client_as, farmer):
    return client_as(farmer)


@pytest.fixture
def state(browser):
    return lambda products="", **more: browser.post(
        "/for-you/interests/", {"products": products, "wants_recommendations": "on", **more}
    )


@pytest.fixture
def offered(browser):
    """A part of the page, as pairs of an item and its reason."""
    return lambda part: [(pick.item, pick.reason) for pick in getattr(browser.get("/for-you/").context["feed"], part)]
