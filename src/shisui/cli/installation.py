"""What the commands that store or read documents have in common."""

from enum import StrEnum
from typing import Annotated

import typer


class VisibilityName(StrEnum):
    PUBLISHED = "published"
    REVIEW = "review"
    INTERNAL = "internal"


KeepAll = Annotated[
    bool | None, typer.Option("--keep-all/--no-keep-all", help="Also keep articles that are not about agriculture.")
]
FullText = Annotated[
    bool | None, typer.Option("--full-text/--no-full-text", help="Show visitors whole articles, not only excerpts.")
]
Visibility = Annotated[VisibilityName | None, typer.Option(help="Who sees the documents. A new source is published.")]


def open_installation() -> None:
    from django.utils import translation

    from shisui.site import kept_pages, startup

    startup.open_installation()
    kept_pages.forget_now_and_at_exit()
    translation.deactivate_all()  # the command line speaks English
