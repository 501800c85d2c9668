import pytest


@pytest.fixture
def on_sqlite(shisui):
    """Whatever the rest of the suite runs on."""
    shisui.variables["SHISUI_DATABASE_URL"] = ""
