from pathlib import Path
from typing import Annotated

import typer

from shisui.cli.installation import open_installation
from shisui.cli.options import day_in, new_file
from shisui.cli.output import print_rows, remark
from shisui.engine.errors import InputError


def briefing(
    day: Annotated[str, typer.Argument(help="Any day of the period. Without it, the last whole period.")] = "",
    monthly: Annotated[bool, typer.Option("--monthly", help="For a month, not a week.")] = False,
    output: Annotated[Path | None, typer.Option(help="Also write it to this new Word file.")] = None,
    internal: Annotated[bool, typer.Option("--internal", help="Put unreleased events in the file, marked.")] = False,
) -> None:
    """Make a weekly or monthly briefing."""
    if output and output.suffix.lower() != ".docx":
        raise InputError("the name of a Word file must end in .docx")
    if internal and not output:
        raise InputError("--internal applies to the Word file, so it needs --output")
    chosen = day_in(day)
    open_installation()
    from django.conf import settings
    from django.utils import translation

    from shisui.apps.briefings.composing import compose
    from shisui.apps.briefings.making import EARLIEST, can_be_reported, make
    from shisui.apps.briefings.periods import Period, Span

    if chosen and not can_be_reported(chosen):
        raise InputError(f"give a day from {EARLIEST} up to today")
    span = Span.MONTH.value if monthly else Span.WEEK.value
    period = Period.around(span, chosen) if chosen else Period.now(span).previous
    made = make(period)
    if output:
        from shisui.apps.briefings.word.writing import word_file

        if not settings.SITE_URL:
            remark("SHISUI_URL does not give the site's public address, so the file links only to other sites.")
        with new_file(output) as file, translation.override(settings.LANGUAGE_CODE):
            file.write(word_file(compose(made, internal=internal), settings.SITE_URL))
    print_rows([{"span": span, "first_day": period.first, "last_day": period.last, "path": made.get_absolute_url()}])
