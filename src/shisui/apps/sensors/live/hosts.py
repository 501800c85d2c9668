"""The address of a broker or a Modbus device, which may be private only if an administrator named it."""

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
from shisui.engine.readings.pulling.remotes import allowed_addresses
from shisui.engine.web.guard import is_public


def checked_addresses(source: DataSource) -> list[str]:
    """Raises `InputError` for a name that is unknown or may not be used."""
    host = source.options["host"]
    try:
        addresses = allowed_addresses(host, may_be_private=source.is_trusted)
    except (OSError, UnicodeError):
        raise InputError("No computer called “{host}” was found.", host=host) from None
    if not addresses:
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
