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
    return InputError("No connection could be made to {host}, port {port}.", **_endpoint(source.options))


def _endpoint(options: dict[str, object]) -> dict[str, object]:
    return {name: options.get(name) for name in ("host", "port")}


def _private(host: str) -> InputError:
    return InputError("“{host}” is a private address, which only an administrator can name.", host=host)


class HostForm(OptionsForm):
    granted: tuple[str, ...] = ()  # fields that could reach another farm's data on a host that an administrator named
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
            if not (self._is_trusted() or is_public(host)):
                self.add_error("host", explain(_private(host)))
        if self._is_trusted() and not ADMINISTRATORS.admits(self.person):
            for name in set(self.granted).intersection(self.changed_data):
                self.add_error(name, _("An administrator set up this connection, so only they can change this."))

    def apply(self) -> None:
        self.source.is_trusted = self._is_trusted()
        if self._has_moved():
            self.source.secret = ""  # or whoever may edit the source could have its password sent to them
        super().apply()

    def _has_moved(self) -> bool:
        return _endpoint(self.cleaned_data) != _endpoint(self.source.options)

    def _is_trusted(self) -> bool:
        return ADMINISTRATORS.admits(self.person) if self._has_moved() else self.source.is_trusted
