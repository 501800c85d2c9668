"""Reads and checks the variables that place the site on the network."""

import os
from ipaddress import IPv4Network, IPv6Network, ip_network
from pathlib import Path

from shisui.engine.errors import InputError
from shisui.engine.web.urls import origin_of, parse_address

SHORTEST_TOKEN = 16


def listed(variable: str) -> list[str]:
    return os.environ.get(variable, "").replace(",", " ").split()


def site_url() -> str:
    """With no slash at the end, or empty."""
    if not (typed := os.environ.get("SHISUI_URL", "").strip()):
        return ""
    refusal = InputError("SHISUI_URL must look like https://nongye.example.cn, with no path after the name")
    try:
        url = parse_address(typed)
    except InputError:  # its message would repeat a password
        raise refusal from None
    if "://" not in typed or url.rstrip("/") != origin_of(url):
        raise refusal
    return origin_of(url)


def proxies() -> list[IPv4Network | IPv6Network]:
    try:
        return [ip_network(each, strict=False) for each in listed("SHISUI_PROXIES")]
    except ValueError:
        raise InputError("SHISUI_PROXIES must list IP addresses or networks, such as 127.0.0.1,10.0.0.0/24") from None


def metrics_token() -> str:
    token = os.environ.get("SHISUI_METRICS_TOKEN", "").strip()
    if 0 < len(token) < SHORTEST_TOKEN:
        raise InputError(f"SHISUI_METRICS_TOKEN must have at least {SHORTEST_TOKEN} characters")
    return token


def choice(variable: str, default: str, *others: str) -> str:
    chosen = os.environ.get(variable, "").strip().lower() or default
    if chosen not in (default, *others):
        raise InputError(f"{variable} must be one of: {', '.join([default, *others])}")
    return chosen


def upload_folder() -> str | None:
    """Many systems keep /tmp in memory, but never /var/tmp. None leaves the choice to Python."""
    on_disk = Path("/var/tmp")
    return str(on_disk) if "TMPDIR" not in os.environ and os.access(on_disk, os.W_OK) else None
