"""Commands that read files and store nothing."""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from shisui.cli.output import print_rows, remark
from shisui.engine.errors import InputError

commands = typer.Typer()


@commands.command()
def extract(
    inputs: Annotated[
        list[str], typer.Argument(metavar="FILE...", help="Pages, JSON, sheets, attachments or addresses.")
    ],
) -> None:
    """Print the article, records, prices and listings of each input, as JSON Lines.

    An input that cannot be read gets a line with its "error", and the command then exits with 1.
    """

    failed = False
    for row in map(_extracted, inputs):
        print_rows([row])
        if row["error"]:
            remark(f"Error: {row['input']}: {row['error']}")
            failed = True
    raise typer.Exit(failed)


@commands.command()
def classify(file: Annotated[Path, typer.Argument(help="JSON Lines with id, title and text.")]) -> None:
    """Print whether each text is agricultural, and its class and other labels, as JSON Lines.

    It also tells whether the text reports a quality incident in farm inputs.
    It uses the terms and the model of the data folder, if there is one.
    """
    from shisui.engine.classify.judging import judge
    from shisui.engine.classify.knowledge import KNOWLEDGE_FILE, follow_knowledge
    from shisui.engine.opinion.judging import assess
    from shisui.engine.text.jsonlines import read_lines
    from shisui.site.data_folder import data_path

    follow_knowledge(data_path() / KNOWLEDGE_FILE)
    for line in read_lines(file):
        title, text = line.text("title"), line.text("text")
        verdict, found = judge(title, text), assess(title, text)
        opinion = {name: getattr(found, name) for name in ("opinion", "stance", "kinds", "severity", "sentences")}
        labels = [label._asdict() for label in verdict.labels]
        print_rows([{"id": line.fields.get("id"), **vars(verdict), "labels": labels, **opinion}])


def _extracted(name: str) -> dict[str, object]:
    from shisui.apps.catalog.drafts import masked
    from shisui.engine.extract.prices.quote import Doubt
    from shisui.engine.extract.reading import read_content

    try:
        reading = read_content(_content(name), name, records=True)
    except InputError as error:
        unknown = dict.fromkeys(("title", "published", "text", "records", "prices", "listings"))
        return {"input": name, **unknown, "error": str(error)}
    sound = (None, Doubt.NO_UNIT)  # read rightly, though it cannot be published until the source states its unit
    return {
        "input": name,
        "kind": reading.page.kind,
        **asdict(masked(reading.page.article)),
        "records": [{"cells": record.cells, "link": record.link} for record in reading.records],
        "prices": [asdict(quote) for quote in reading.quotes if quote.doubt in sound],
        "held_prices": [asdict(quote) for quote in reading.quotes if quote.doubt not in sound],
        "listings": [asdict(listing) for listing in reading.listings],
        "error": None,
    }


def _content(name: str) -> bytes:
    from shisui.engine.web.replies import MAX_REPLY_BYTES, Request

    if name.lower().startswith(("http://", "https://")):
        from shisui.engine.web.fetcher import download
        from shisui.engine.web.urls import parse_address

        return download(Request(parse_address(name))).content
    try:
        with Path(name).open("rb") as file:
            content = file.read(MAX_REPLY_BYTES + 1)
    except OSError as error:
        raise InputError(str(error.strerror)) from error
    if len(content) > MAX_REPLY_BYTES:
        raise InputError(f"larger than the limit of {MAX_REPLY_BYTES:,} bytes")
    return content
