"""Devices that send their readings over HTTP. Only a digest of a token is stored, so it is shown once."""

import math
import secrets
import threading
import time

from django.db import transaction

from shisui.apps.accounts import audit
from shisui.apps.accounts.models import User
from shisui.apps.accounts.tokens import digest
from shisui.apps.sensors.connectors import Connector, OptionsForm
from shisui.apps.sensors.live.clock_fields import ZoneField, ignoring_field
from shisui.apps.sensors.models import DataSource

MOST_REQUESTS_A_MINUTE = 6000
MOST_BYTES_A_MINUTE = 200_000_000


class PushForm(OptionsForm):
    zone = ZoneField()
    ignores_clock = ignoring_field()


CONNECTOR = Connector(PushForm, panel="sensors/live/push_panel.html")


@transaction.atomic
def issue_token(source: DataSource, person: User) -> str:
    token = f"device_{secrets.token_hex(16)}"  # short and plain, for a gateway's small settings box
    source.token_hash = digest(token)
    source.save(update_fields=["token_hash"])
    audit.record(person, "sensor-token", source)
    return token


def source_of(token: str) -> DataSource | None:
    sources = DataSource.objects.filter(kind=DataSource.Kind.PUSH, token_hash=digest(token))
    return sources.select_related("point__site__enterprise").first()


class Allowances:
    """Counted in this process's memory: the site's own limiter writes a row for each request."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._spent: dict[int, tuple[float, int, int]] = {}

    def spend(self, source: DataSource, size: int) -> int:
        """Returns 0, or the seconds until the source may send again."""
        now = time.monotonic()
        with self._lock:
            until, requests, sent = self._spent.get(source.pk, (now, 0, 0))
            if now >= until:
                until, requests, sent = now + 60, 0, 0
            if requests >= MOST_REQUESTS_A_MINUTE or sent >= MOST_BYTES_A_MINUTE:
                return math.ceil(until - now)
            self._spent[source.pk] = (until, requests + 1, sent + size)
        return 0


allowances = Allowances()
