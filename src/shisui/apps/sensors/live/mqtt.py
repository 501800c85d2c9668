"""How an MQTT source is set up, and how its client connects."""

import socket
import ssl
from typing import Any

from django import forms
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext_lazy as _
from paho.mqtt.client import Client
from paho.mqtt.enums import CallbackAPIVersion

from shisui.apps.sensors.connectors import Connector
from shisui.apps.sensors.live.clock_fields import ZoneField, ignoring_field
from shisui.apps.sensors.live.hosts import HostForm, checked_addresses, unreachable
from shisui.apps.sensors.models import DataSource
from shisui.engine.errors import InputError

_KEEPALIVE_SECONDS = 30
_TOPICS_REMEMBERED = 5


class MqttForm(HostForm):
    port = forms.IntegerField(
        label=_("Port"), min_value=1, max_value=65535, initial=1883, help_text=_("Usually 1883, or 8883 with TLS.")
    )
    topic = forms.RegexField(
        r"\A(?:(?:[^/+#\x00-\x1f]*|\+)/)*(?:[^/+#\x00-\x1f]*|\+|#)\Z",
        label=_("MQTT topic"),
        max_length=150,
        strip=True,
        help_text=_("In farm/+/data the + stands for any one device, and each gets channels of its own."),
        error_messages={"invalid": _("A + or # must fill a whole level of the topic, and # must come last.")},
    )
    username = forms.CharField(label=_("User name at the broker"), max_length=200, required=False)
    secret = forms.CharField(
        label=_("Password"),
        max_length=1000,
        required=False,
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "new-password"}),
    )
    tls = forms.BooleanField(label=_("Encrypt the connection with TLS"), required=False)
    certificate = forms.CharField(
        label=_("The broker's CA certificate"),
        max_length=20_000,
        required=False,
        widget=forms.Textarea({"rows": 3}),
        help_text=_("Only for a broker with a certificate of its own making. Paste the text of the .pem or .crt file."),
    )
    client_id = forms.CharField(
        label=_("Client ID"),
        max_length=200,
        required=False,
        help_text=_("Only if the broker demands one. No device or other source may use the same."),
    )
    zone = ZoneField()
    ignores_clock = ignoring_field()

    def clean_certificate(self) -> str:
        certificate: str = self.cleaned_data["certificate"]
        if certificate:
            try:
                ssl.create_default_context(cadata=certificate)
            except (ssl.SSLError, TypeError, ValueError):
                raise forms.ValidationError(_("This is not a certificate in PEM form.")) from None
            if not self.cleaned_data["tls"]:
                raise forms.ValidationError(_("A certificate is used only with TLS, so turn that on."))
        return certificate

    def apply(self) -> None:
        """The broker's session outlives an edit, so former topics must be dropped and their last messages named."""
        known = topics_of(self.source) if "topic" in self.source.options else []
        super().apply()
        former = [topic for topic in known if topic != self.source.options["topic"]]
        self.source.options["former_topics"] = former[:_TOPICS_REMEMBERED]


def topics_of(source: DataSource) -> list[str]:
    """The present one first."""
    return [source.options["topic"], *source.options.get("former_topics", [])]


CONNECTOR = Connector(MqttForm)


class _NamedContext(ssl.SSLContext):
    """Checks the certificate against the broker's name, though the connection is to its checked address."""

    host: str

    def wrap_socket(self, sock: socket.socket, *args: Any, **options: Any) -> ssl.SSLSocket:
        return super().wrap_socket(sock, *args, **options | {"server_hostname": self.host})


def connected(source: DataSource) -> Client:
    """The broker keeps the session, and with it every message that has not been acknowledged."""
    options = source.options
    # 22 letters and digits, which every broker must accept, and unlike any other installation's.
    client_id = options.get("client_id") or "shisui" + salted_hmac("mqtt", str(source.pk)).hexdigest()[:16]
    client = Client(
        CallbackAPIVersion.VERSION2, client_id, clean_session=False, reconnect_on_failure=False, manual_ack=True
    )
    client.disable_logger()  # its errors are shown on the source instead
    if options.get("username"):
        client.username_pw_set(options["username"], source.secret or None)
    if options.get("tls"):
        client.tls_set_context(_context(options["host"], options.get("certificate", "")))
    for address in checked_addresses(source):
        try:
            client.connect(address, options["port"], _KEEPALIVE_SECONDS)
        except ssl.SSLCertVerificationError as error:
            raise InputError("The broker's certificate is not trusted: {cause}", cause=error.verify_message) from None
        except (ssl.SSLError, ConnectionResetError):
            raise InputError("No TLS connection could be made. Check that this is the broker's TLS port.") from None
        except OSError:
            continue
        return client
    raise unreachable(source)


def _context(host: str, certificate: str) -> ssl.SSLContext:
    context = _NamedContext(ssl.PROTOCOL_TLS_CLIENT)
    context.host = host
    if certificate:
        context.load_verify_locations(cadata=certificate)
    else:
        context.load_default_certs()
    return context
