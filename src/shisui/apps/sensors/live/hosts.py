"""The address of a broker or a Modbus device, which may be private only if an administrator named it."""

import socket
from contextlib import suppress
from ipaddress import ip_address

from django import forms
from django.core.validators import DomainNameValidator
from django.utils.translation import gettext_lazy as _

from shisui.apps.accounts.access import ADMINISTRATORS
from shisui.apps.sensors.connectors import OptionsForm
from shisui.apps.sensors.models import DataSource
from shisui.apps.sources.explaining import explain
from shisui.engine.errors import InputError
from shisui.engine.web.guard import is_public


def checked_addresses(source: DataSource) -> list[str]:
    """Connect to these, never to the name, whose answer could change after the check."""
    host = source.options["host"]
    try:
        found = socket.getaddrinfo(host, None, type=socket.SOCK_STREAM)
    except (OSError, UnicodeError):
        raise InputError("No computer called “{host}” was found.", host=host) from None
    addresses = list(dict.fromkeys(str(address[0]) for *_rest, address in found))
    if not (source.is_trusted or all(map(is_public, addresses))):
        raise _private(host)
    return addresses


def unreachable(source: DataSource) -> InputError:
    host, port = source.options["host"], source.options["port"]
    return InputError("No connection could be made to {host}, port {port}.", host=host, port=port)


def _private(host: str) -> InputError:
    return InputError("“{host}” is a private address, which only an administrator can name.", host=host)


class HostForm(OptionsForm):
    host = forms.CharField(label=_("Host name or IP address"), max_length=253)

    def clean_host(self) -> str:
        host: str = self.cleaned_data["host"].strip("[]").lower()
        with suppress(ValueError):
            return str(ip_address(host))
        message = _("Give only the name or the IP address, with no port and nothing before it.")
        DomainNameValidator(message=message)(f"{host}.example")  # a name on the local network may have no dot
        return host

    def clean(self) -> None:
        host = self.cleaned_data.get("host", "")
        with suppress(ValueError):  # a name is checked at each connection
            if not (ADMINISTRATORS.admits(self.person) or is_public(host)):
                self.add_error("host", explain(_private(host)))
