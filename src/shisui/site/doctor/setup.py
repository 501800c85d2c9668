"""The SHISUI_ variables, and the queue that one of them names. Values are never repeated."""

import os
import re
from collections.abc import Iterator
from difflib import get_close_matches
from pathlib import Path

from django.conf import settings

from shisui.site.doctor.findings import Finding, fault, ok, warning

_HOST = re.compile(r"\*|[a-z0-9.-]+|\[[0-9a-f:.]+]", re.IGNORECASE)


def variable_names() -> Iterator[Finding]:
    known = _known_names()
    for name in sorted(set(os.environ) - known):
        near = get_close_matches(name.upper(), known, n=1, cutoff=0.85)
        if near or name.upper().startswith("SHISUI_"):
            yield fault(f"{name} is not a setting", f"rename it to {near[0]}" if near else "remove it")


def address() -> Iterator[Finding]:
    findings = []
    if not all(map(_HOST.fullmatch, settings.ALLOWED_HOSTS)):
        findings.append(fault("SHISUI_HOSTS holds more than names", "leave out http://, ports and paths"))
    if "*" in settings.ALLOWED_HOSTS:
        findings.append(warning("the site answers to any host name", "list its names in SHISUI_HOSTS"))
    if not settings.SITE_URL:
        findings.append(warning("there is no public address, so messages have no links", "set SHISUI_URL"))
    elif not settings.SITE_URL.startswith("https:"):
        findings.append(warning("passwords travel unencrypted", "serve through a proxy with TLS, and use https://"))
    elif not settings.TRUSTED_PROXIES:
        findings.append(warning("no proxy is trusted, so all visitors look alike", "list it in SHISUI_PROXIES"))
    yield from findings or [ok(settings.SITE_URL)]


def queue() -> Iterator[Finding]:
    from huey.contrib.djhuey import HUEY

    try:
        yield ok(f"{'Redis' if settings.REDIS_URL else 'SQLite'}; jobs waiting: {HUEY.pending_count():,}")
    except Exception as error:  # each kind of queue has errors of its own
        if not settings.REDIS_URL:
            raise
        yield fault(f"Redis cannot be used ({type(error).__name__})", "start it, or correct SHISUI_REDIS_URL")


def _known_names() -> set[str]:
    """From the code that reads them, so that there is no list to forget."""
    code = "".join(path.read_text(encoding="utf-8") for path in Path(__file__).parents[1].rglob("*.py"))
    return set(re.findall(r'"(SHISUI_[A-Z_]+)"', code))
