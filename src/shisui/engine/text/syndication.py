"""RSS and Atom from strangers, made safe for feedparser."""

import html
import io
import re
from typing import Any

# Without declarations no entity can expand, and feedparser raises on the number of a character that does not exist.
_UNSAFE = re.compile(r"<!(?:DOCTYPE|ENTITY)|&#(?:\d{5,}+|x[\da-f]{4,}+);?", re.I)


def parse_feed(xml: str, most_tags: int) -> Any:
    import feedparser

    xml = "<".join(xml.split("<", most_tags)[:most_tags])
    stream = io.BytesIO(_UNSAFE.sub(_made_safe, xml).encode(errors="replace"))  # bytes would be tried as a file name
    headers = {"content-type": "application/xml; charset=utf-8"}
    return feedparser.parse(stream, response_headers=headers, sanitize_html=False, resolve_relative_uris=False)


def _made_safe(match: re.Match[str]) -> str:
    return "<ignored" if match[0].startswith("<") else html.escape(html.unescape(match[0][:20]))
