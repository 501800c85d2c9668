import gettext
import re
from functools import cache
from pathlib import Path

_LONGEST_RECOGNISED = 500
_VALUE = re.compile(r"{(\w+)}")


class InputError(ValueError):
    """Input that cannot be used. The message names the cause and is fit to show to the person who gave it.

    In the engine the template is a plain literal with `{name}` for each value, so that it can be translated.
    A value may be another `InputError`.
    """

    def __init__(self, template: str, /, **values: object) -> None:
        super().__init__(template)
        self.template, self.values = template, values

    def __str__(self) -> str:
        return self.template.format_map(self.values) if self.values else self.template

    def translated(self, locale: str) -> str:
        template = _catalog(locale).get(self.template, self.template)
        values = {
            name: value.translated(locale) if isinstance(value, InputError) else value
            for name, value in self.values.items()
        }
        return template.format_map(values) if values else template


class IndexUnavailableError(Exception):
    """The search cluster is away or refuses. Nothing is known to be wrong with the index itself."""


class ExplainedError(InputError):
    """Its message allows for a full disk and says more than that, so no general one is put in its place."""


def recognised(english: str, locale: str) -> InputError:
    """The error that a stored message came from. Any other text stands for itself."""
    if len(english) <= _LONGEST_RECOGNISED:
        for template, pattern in _patterns(locale).items():
            if match := pattern.fullmatch(english):
                return InputError(template, **dict(zip(_VALUE.findall(template), match.groups(), strict=True)))
    return InputError(english)


@cache
def _catalog(locale: str) -> dict[str, str]:
    found = gettext.translation("errors", Path(__file__).parent / "locale", [locale], fallback=True)
    return {template: text for template, text in getattr(found, "_catalog", {}).items() if template}


@cache
def _patterns(locale: str) -> dict[str, re.Pattern[str]]:
    return {each: re.compile("(.*?)".join(map(re.escape, _VALUE.split(each)[::2]))) for each in _catalog(locale)}
