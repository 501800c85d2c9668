"""A service's entries as plain text with safe links, less the paid ones."""

import html
import re
from collections.abc import Iterable
from datetime import date
from itertools import islice
from urllib.parse import quote, quote_plus, unquote

from shisui.engine.federate.services import MAX_RESULTS, Entry, Found, Setup
from shisui.engine.text.dates import day_of, find_date, parse_date
from shisui.engine.text.masking import mask_personal_numbers
from shisui.engine.web.urls import resolve

MAX_TITLE_CHARACTERS = 200
MAX_TEXT_CHARACTERS = 20_000
AD_WORDS = r"广告|廣告|推广|推廣|商业推广|赞助|赞助商链接|ad|ads|sponsored|promoted"

_HIDDEN = re.compile(r"<(script|style)\b(?:[^<]++|<(?!/\1))*+|<!--(?:[^-]++|-(?!->))*+(?:-->)?", re.I)
_BREAK = re.compile(r"<(?:br|/p|/div|/li|/tr|/h\d)\b[^<>]*+>", re.I)
_CELL_END = re.compile(r"</t[dh]>", re.I)
# A tag's name ends at a space or a bracket, which leaves "pH<7且温度>20" and "a<b且c>d" as they are.
_TAG = re.compile(r"</?[a-z][a-z0-9:]*+(?:[\s/][^<>]*+)?>", re.I)
_CONTROLS = re.compile("[\x00-\x08\x0e-\x1f\x7f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_LONG_REFERENCE = re.compile(r"&#\d{9,}+;?")  # `html.unescape` raises on thousands of digits
# Only in brackets: 推广 is also farm extension, as in 农技推广.
_AD_LABEL = re.compile(rf"^[\[【(（](?:{AD_WORDS})[\]】)）]|[\[【(（](?:{AD_WORDS})[\]】)）]$", re.I)
_AD_LINK = re.compile(
    r"https?://(?:[\w-]+\.)*(?:doubleclick\.net/|googleadservices\.com/|(?:pos|cpro)\.baidu\.com/"
    r"|baidu\.com/(?:baidu|adrc)\.php|bing\.com/aclic?k|google\.com/aclk|sogou\.com/bill_cpc|e\.so\.com/)"
)
_PAID_CLICK = re.compile(r"[?&](?:utm_medium=(?:cpc|ppc)\b|gclid=|bd_vid=|msclkid=)", re.I)


def cleaned(entries: Iterable[Entry], setup: Setup, base: str = "") -> list[Found]:
    """`base` is the address that relative links start from."""
    found = (_found(entry, setup, base) for entry in entries if not _is_promoted(entry))
    return list(islice((each for each in found if each.title), MAX_RESULTS))


def plain(markup: str) -> str:
    """A paragraph a line. Content systems keep HTML in their columns, and services mark their matches with it."""
    text = _TAG.sub("", _CELL_END.sub(" ", _BREAK.sub("\n", _HIDDEN.sub("", markup))))
    text = _CONTROLS.sub("", html.unescape(_LONG_REFERENCE.sub("", text)))
    return "\n".join(filter(None, (" ".join(line.split()) for line in text.splitlines())))


def link_of(entry: Entry, setup: Setup, base: str = "") -> str:
    link = entry.link.strip()
    if link and setup.link_pattern and not link.startswith(("http://", "https://")):
        link = setup.link_pattern.replace("{value}", quote(link, safe="/", errors="replace"))
    return (link and resolve(base, link, setup.encoding)) or ""


def date_of(entry: Entry) -> date | None:
    written = entry.date.strip()[:200]
    moment = parse_date(written) or find_date(written)
    return day_of(moment) if moment else None


def without_secret(text: str, secret: str) -> str:
    for spelling in (secret, quote(secret, safe=""), quote_plus(secret)) if secret else ():
        text = text.replace(spelling, "***")
    return text


def _is_promoted(entry: Entry) -> bool:
    is_labelled = _AD_LABEL.search(plain(entry.title[:2000]))
    return bool(is_labelled or _AD_LINK.match(entry.link[:2000]) or _PAID_CLICK.search(entry.link))


def _found(entry: Entry, setup: Setup, base: str) -> Found:
    secret = setup.secret if base else ""  # a web service may repeat the request in its reply
    title, text = (
        mask_personal_numbers(without_secret(plain(part[: 2 * MAX_TEXT_CHARACTERS]), secret))
        for part in (entry.title, entry.text)
    )
    url = link_of(entry, setup, base)
    if secret and (secret in url or secret in unquote(url)):
        url = ""
    title = " ".join(title.split())[:MAX_TITLE_CHARACTERS]
    return Found(title, text[:MAX_TEXT_CHARACTERS], url, date_of(entry))
