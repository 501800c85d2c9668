"""A reading's flags by name."""

from functools import cache

from django.utils.translation import pgettext_lazy

MARK_NAMES = {
    "out_of_range": pgettext_lazy("reading", "Out of range"),
    "excluded": pgettext_lazy("reading", "Excluded"),
    "spike": pgettext_lazy("reading", "Spike"),
    "stuck": pgettext_lazy("reading", "Stuck"),
}


@cache
def marks_of(flags: int) -> tuple[str, ...]:
    from shisui.engine.readings.quality import Flag

    return tuple(name for name in MARK_NAMES if flags & Flag[name.upper()])


def is_left_out(marks: tuple[str, ...]) -> bool:
    return "out_of_range" in marks or "excluded" in marks
