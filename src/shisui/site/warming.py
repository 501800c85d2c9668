"""Loads, in a new web process, what its first visitors would otherwise wait for."""

import gc
import logging

from django.db import connection
from django.template.loader import get_template
from django.urls import reverse

from shisui.apps.learning.knowledge import follow

logger = logging.getLogger(__name__)


def warm_up() -> None:
    try:
        reverse("home")
        get_template("site/base.html")
        follow()
        _search()
    except Exception as error:  # a request will meet it too, and report it in full
        logger.info("Could not warm up: %s", error)
    finally:
        connection.close()
    gc.freeze()  # what is loaded by now stays, so the collector need not walk it again


def _search() -> None:
    from shisui.apps.search.related import searches_near
    from shisui.apps.search.searching import Search
    from shisui.engine.index.sounds import sounds_of
    from shisui.engine.lexicon.loading import current

    search = Search("玉米价格")
    search.results(1)
    searches_near(search)
    sounds_of(current())
