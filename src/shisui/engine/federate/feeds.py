"""The entries of an RSS or Atom reply."""

import time
from typing import Any

from shisui.engine.federate.services import Entry, Fault, ServiceError, Setup
from shisui.engine.text.decoding import decode_page
from shisui.engine.text.syndication import parse_feed

MAX_TAGS = 20_000


def feed_entries(setup: Setup, content: bytes) -> list[Entry]:
    feed = parse_feed(decode_page(content), MAX_TAGS)
    if not feed.get("version"):
        raise ServiceError(Fault.UNREADABLE)
    return [_entry(item) for item in feed.entries]


def _entry(item: dict[str, Any]) -> Entry:
    return Entry(item.get("title", ""), item.get("summary", ""), item.get("link", ""), _time(dict(item)))


def _time(item: dict[str, Any]) -> str:
    """feedparser knows the dates of mail headers, and our parser the Chinese ones and those with no zone."""
    name = "published" if "published" in item else "updated"
    written, parsed = item.get(name) or "", item.get(f"{name}_parsed")
    return time.strftime("%Y-%m-%dT%H:%M:%SZ", parsed) if parsed and not written[:4].isdigit() else written
