"""What a briefing says. The page and the Word file are two renderings of these blocks."""

from dataclasses import dataclass, field
from datetime import date
from typing import ClassVar

from django.utils.safestring import SafeString

from shisui.apps.prices.charts import draw
from shisui.engine.plotting import STROKES


@dataclass(frozen=True)
class Text:
    words: str
    link: str = ""  # a path of this site, or a web address


@dataclass(frozen=True)
class Heading:
    kind: ClassVar = "heading"
    words: str
    level: int = 1


@dataclass(frozen=True)
class Paragraph:
    kind: ClassVar = "paragraph"
    words: str
    tone: str = ""  # "note" for small print, or "alert"


@dataclass(frozen=True)
class Entry:
    kind: ClassVar = "entry"
    title: Text
    facts: list[Text]
    summary: str = ""


@dataclass(frozen=True)
class Table:
    kind: ClassVar = "table"
    headings: list[str]
    rows: list[list[Text]]
    wordy_columns: int = 1  # those that follow hold figures


@dataclass(frozen=True)
class Line:
    name: Text
    values: dict[date, float]


@dataclass(frozen=True)
class Chart:
    kind: ClassVar = "chart"
    title: str
    first: date
    last: date
    lines: list[Line]

    @property
    def svg(self) -> SafeString:
        points = [[(day.toordinal(), value) for day, value in sorted(line.values.items())] for line in self.lines]
        return draw(points, self.first.toordinal(), self.last.toordinal())

    @property
    def legend(self) -> list[tuple[Line, tuple[str, str]]]:
        return list(zip(self.lines, STROKES, strict=False))


Block = Heading | Paragraph | Entry | Table | Chart


@dataclass(frozen=True)
class Content:
    title: str
    subtitle: str
    marking: str = ""  # on every page of an internal edition
    blocks: list[Block] = field(default_factory=list)


def web_link(url: str) -> str:
    """An imported document's address may be anything."""
    return url if url.lower().startswith(("http://", "https://")) else ""
