"""Documents from a JSON Lines file."""

import hashlib
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from shisui.apps.catalog.drafts import draft
from shisui.apps.catalog.storing import Arrival, Stored, store
from shisui.apps.sources.batches import batched
from shisui.apps.sources.models import Source
from shisui.engine.errors import InputError
from shisui.engine.extract.article import Article, PageKind
from shisui.engine.text.dates import parse_date
from shisui.engine.text.jsonlines import Line, read_lines
from shisui.engine.web.urls import MAX_URL_CHARACTERS, parse_address

_BATCH = 200


class _Row(NamedTuple):
    key: str
    url: str
    article: Article


def check_file(path: Path) -> int:
    """Count the documents. Call this first, so that a faulty file is refused before any of it is stored."""
    first_seen: dict[str, tuple[int, int]] = {}
    for line in read_lines(path):
        row = _row(line)
        number, content = first_seen.setdefault(row.key, (line.number, hash(row)))
        if content != hash(row):
            raise line.error(f"{row.key!r} already names another document, on line {number}; give each its own id")
    return len(first_seen)


def import_file(path: Path, source: Source) -> Iterator[Stored]:
    """A document that the source already has under the same id is updated."""
    for batch in batched(_distinct_rows(path), _BATCH):
        yield from store([Arrival(source, draft(*row, kind=_kind(row.article))) for row in batch])


def _distinct_rows(path: Path) -> Iterator[_Row]:
    seen = set()
    for row in map(_row, read_lines(path)):
        if row.key not in seen:
            seen.add(row.key)
            yield row


def _kind(article: Article) -> PageKind:
    return PageKind.ARTICLE if article.text or article.title else PageKind.EMPTY


def _row(line: Line) -> _Row:
    title, text, written_date, url = (line.text(name).strip() for name in ("title", "text", "published", "url"))
    published = parse_date(written_date) if written_date else None
    if written_date and not published:
        raise line.error(f'"published" is {written_date!r}, which is no date or could be two; write it as 2026-03-05')
    try:
        url = url and parse_address(url)
    except InputError as error:
        raise line.error(str(error)) from error
    key = line.text("id") or url or hashlib.sha256(f"{title}\n{text}".encode()).hexdigest()[:20]
    if len(key.encode()) > MAX_URL_CHARACTERS:  # PostgreSQL indexes no more than 2,700 bytes
        raise line.error(f'"id" is longer than the limit of {MAX_URL_CHARACTERS:,} bytes')
    text = text.replace("\r\n", "\n")
    return _Row(key, url, Article(title, text, published, line.text("publisher"), line.text("number")))
