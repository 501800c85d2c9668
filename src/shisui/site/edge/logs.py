"""One format for every log line, which leaves out secrets and personal numbers and cannot be forged."""

import logging
import re
import threading
from typing import Any

from django.http import HttpRequest

from shisui.engine.disk import DISK_FULL, is_disk_full
from shisui.engine.text.masking import mask_personal_numbers

ACCESS_LOGGER = "shisui.access"
MOST_CHARACTERS_A_LINE = 2000
_METHODS = ("GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS")
_SECRETS = [
    (re.compile(pattern, re.IGNORECASE | re.ASCII), replacement)
    for pattern, replacement in (
        (r"(?<=://)\S+@", "***@"),
        (r"(?<=\S)\?[^\s,)]\S*", "?***"),
        (r"\b(bearer|basic) +\S+", r"\1 ***"),
        (r"""(password|passwd|pwd|secret|token|cookie|api.?key)(["']? *[=:] *)(b?"[^"]*"|b?'[^']*'|\S+)""", r"\1\2***"),
        (r"(?<![\w-])(?=[\w-]*\d)[\w-]{24,}", "***"),  # a key, as in a robot's address
        (r"(?<![\w.+-])[\w.+-]+@(?=[\w-]+\.)", "***@"),
        (r"(DETAIL: +|\[parameters: ).*", r"\1***"),  # databases quote the row that they refuse
    )
]


def configuration(level: str, has_access_log: bool) -> dict[str, Any]:
    """Other libraries never say more than warnings, because their debugging lines quote what they send."""
    return {
        "version": 1,
        "disable_existing_loggers": False,
        "formatters": {"discreet": {"()": DiscreetFormatter}},
        "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "discreet"}},
        "root": {"handlers": ["stderr"], "level": "ERROR" if level == "error" else "WARNING"},
        "loggers": {
            "shisui": {"level": level.upper()},
            "huey": {"level": level.upper()},
            ACCESS_LOGGER: {"level": "INFO" if has_access_log else "ERROR"},
            "django": {"level": "ERROR"},
            "axes": {"level": "ERROR"},  # its warnings quote the name that was typed, which may be a password
            "_granian": {"level": "ERROR", "propagate": True},
        },
    }


def log_crashes_of_threads() -> None:
    """Python would print them itself, with nothing left out."""
    threading.excepthook = lambda crash: logging.getLogger("shisui").error("A thread failed", exc_info=crash.exc_value)


def method_and_route(request: HttpRequest) -> tuple[str, str]:
    """Only words of our own: a path may hold a token, and any word can be sent as a method."""
    method = request.method if request.method in _METHODS else "OTHER"
    if request.resolver_match:
        return method, request.resolver_match.view_name
    return method, "static" if request.path.startswith("/static/") else "unmatched"


class DiscreetFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        request = getattr(record, "request", None)
        is_about_a_path = record.name == "django.request" and isinstance(request, HttpRequest)
        text = " ".join([*method_and_route(request), "failed"]) if request and is_about_a_path else record.getMessage()
        if record.exc_info and is_disk_full(record.exc_info[1]):
            text += f": {DISK_FULL}"
        elif record.exc_info:
            text += "\n" + self.formatException(record.exc_info)
        # Only a record's first line starts at the margin, so a line break in someone's text forges nothing.
        lines = "\n  | ".join(map(_discreet, text.split("\n")))
        return f"{self.formatTime(record)} {record.levelname} {record.name}: {lines}"


def _discreet(line: str) -> str:
    if len(line) > MOST_CHARACTERS_A_LINE:  # cut between words, as half a secret would not be recognised
        line = line[:MOST_CHARACTERS_A_LINE].rpartition(" ")[0] + " …"
    for pattern, replacement in _SECRETS:
        line = pattern.sub(replacement, line)
    line = mask_personal_numbers(line)
    return line if line.isprintable() else "".join(each if each.isprintable() else ascii(each)[1:-1] for each in line)
