"""The addresses that a feed, a sitemap or a JSON list announces."""

import html
import re
import zlib
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from shisui.engine.errors import InputError
from shisui.engine.extract.links import MAX_ANCHOR_LENGTH
from shisui.engine.tables.json_rows import json_sheet
from shisui.engine.text.decoding import decode_page
from shisui.engine.text.syndication import parse_feed

MAX_ENTRIES = 50_000
MAX_SITEMAP_BYTES = 50 * 1024 * 1024  # the protocol's own limit
MAX_FEED_BYTES = 2 * 1024 * 1024
MAX_FEED_TAGS = 100_000

_HEAD = 4096
_GZIP = b"\x1f\x8b"
_ROOT = re.compile(
    rb"(?:\xef\xbb\xbf|\s++|<\?[^>]*+>|<!--.*?-->|<!DOCTYPE[^>\[]*+(?:\[[^\]]*+\]\s*+)?>)*+"
    rb"<(?:\w++:)?(rss|feed|RDF|urlset|sitemapindex)[\s>]",
    re.S,
)
_SITEMAP_FIELD = re.compile(
    r"<(?:(?!image:|video:)\w{1,20}:)?(loc|title)>\s*+(?:<!\[CDATA\[([^<]{0,2100}?)\]\]>|([^<]*+))"
)
_REFERENCE = re.compile(r"&(?:amp|lt|gt|quot|apos|#\d{1,7}|#x[\da-fA-F]{1,6});")
_TAG = re.compile(r"</?[a-zA-Z][^<>]*+>")
_TITLE_KEY = re.compile(r"title|subject|headline|标题|^bt$")
_ADDRESS_KEY = re.compile(r"url|link|href|链接|网址")
_OTHER_THING_KEY = re.compile(r"img|image|pic|thumb|logo|icon|cover|avatar|video|audio|channel|column|site|parent\.")
_ADDRESS = re.compile(r"(?:https?://|\.{0,2}/)\S*|[\w/-]++\.(?:s?html?|jsp|aspx?|php|pdf)\b\S*")


def entries_of(content: bytes) -> list[tuple[str, str]] | None:
    """Each entry's address, as written, and its title. None for anything else. Past a limit the rest is left out."""
    root = _root(content)
    if root is None:
        entries = _json_entries(content)
        if not entries:
            return None
    elif root in (b"urlset", b"sitemapindex"):
        entries = _sitemap_entries(decode_page(_unpacked(content, MAX_SITEMAP_BYTES)))
    else:
        entries = _feed_entries(decode_page(_unpacked(content, MAX_FEED_BYTES)))
    return [(href.strip(), _plain(title)) for href, title in entries[:MAX_ENTRIES] if href.strip()]


def _root(content: bytes) -> bytes | None:
    found = _ROOT.match(_unpacked(content, _HEAD))
    return found[1] if found else None


def _unpacked(content: bytes, limit: int) -> bytes:
    if content.startswith(_GZIP):
        with suppress(zlib.error):
            return zlib.decompressobj(wbits=31).decompress(content, limit)
    return content[:limit]


def _plain(title: str) -> str:
    return " ".join(html.unescape(_TAG.sub("", title[:2000])).split())[:MAX_ANCHOR_LENGTH]


def _sitemap_entries(xml: str) -> list[tuple[str, str]]:
    """Read without an XML parser, which would stop at the bare & that many sitemaps hold."""
    entries: list[tuple[str, str]] = []
    for name, text in islice(_sitemap_fields(xml), 2 * MAX_ENTRIES):
        if name == "loc":
            entries.append((text, ""))
        elif entries:
            entries[-1] = entries[-1][0], text
    return entries


def _sitemap_fields(xml: str) -> Iterator[tuple[str, str]]:
    for field in _SITEMAP_FIELD.finditer(xml):
        yield field[1], field[2] or _REFERENCE.sub(lambda reference: html.unescape(reference[0]), field[3] or "")


def _feed_entries(xml: str) -> list[tuple[str, str]]:
    return [(entry.get("link", ""), entry.get("title", "")) for entry in parse_feed(xml, MAX_FEED_TAGS).entries]


def _json_entries(content: bytes) -> list[tuple[str, str]]:
    try:
        sheet = json_sheet(content)
    except InputError:
        return []
    if sheet is None or not sheet.rows:
        return []
    header, *rows = sheet.rows
    titles, addresses = _columns(header, _TITLE_KEY), _columns(header, _ADDRESS_KEY)
    entries = []
    for row in rows:
        title = next((row[column] for column in titles if row[column]), "")
        href = next((row[column] for column in addresses if _ADDRESS.fullmatch(row[column].strip())), "")
        if title and href and not _ADDRESS.fullmatch(title):
            entries.append((href, title))
    return entries


def _columns(header: list[str], wanted: re.Pattern[str]) -> list[int]:
    """Shortest key first, so that `title` comes before `subTitle` and `url` before `sourceUrl`."""
    keys = [key.lower() for key in header]
    columns = [column for column, key in enumerate(keys) if wanted.search(key) and not _OTHER_THING_KEY.search(key)]
    return sorted(columns, key=lambda column: len(keys[column]))
