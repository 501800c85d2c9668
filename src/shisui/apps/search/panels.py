"""Cards above the articles, through which one box reaches everything public. An app registers its own when ready."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from django.utils.module_loading import import_string

if TYPE_CHECKING:  # every command loads this module as it starts
    from shisui.apps.search.searching import Search
    from shisui.apps.search.subjects import Subject

MAX_ROWS = 3


@dataclass(frozen=True)
class Row:
    title: str
    url: str
    detail: str = ""
    figure: str = ""
    tag: str = ""


@dataclass(frozen=True)
class Panel:
    kind: str
    title: str
    url: str  # where the rest are
    rows: list[Row]
    note: str = ""


Finder = Callable[["Subject"], Panel | None]
# Dotted paths, so that starting a command imports none of them.
_finders = [
    "shisui.apps.search.notice_panel.notice_panel",
    "shisui.apps.search.price_panel.price_panel",
    "shisui.apps.search.market_panel.market_panel",
    "shisui.apps.search.listing_panel.listing_panel",
]


def register(finder: str, first: bool = False) -> None:
    """Name a `Finder`. It is called for each search, so it must be quick, and may return only what is public."""
    _finders.insert(0 if first else len(_finders), finder)


def panels_for(search: "Search") -> list[Panel]:
    from shisui.apps.search.subjects import subject_of

    typed = search.meant
    if not typed.strip():
        return []
    subject = subject_of(typed)
    finders: list[Finder] = [import_string(path) for path in _finders]
    return [panel for find in finders if (panel := find(subject))]
