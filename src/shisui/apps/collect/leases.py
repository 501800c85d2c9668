import time
import uuid
from collections import defaultdict
from collections.abc import Callable, Iterable
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from shisui.apps.collect.models import Host

LEASE_SECONDS = 15  # with the host's delay, also how long a killed crawl keeps the next one waiting
_RENEW_SECONDS = 3


def held_hosts(but_by: uuid.UUID | None = None) -> set[str]:
    held = Host.objects.filter(leased_until__gt=timezone.now()).exclude(holder=but_by)
    return set(held.values_list("name", flat=True))


class HostLeases:
    """The hosts that one crawl holds. Each lease ends with the host's delay, which the next crawl thus waits out."""

    def __init__(self, rest_seconds: Callable[[str], float] = lambda host: 0) -> None:
        """`rest_seconds` gives what a host has asked for itself, in robots.txt or with Retry-After."""
        self._holder, self._rest_seconds = uuid.uuid4(), rest_seconds
        self._delays: dict[str, float] = {}
        self._renewed_at = time.monotonic()

    @property
    def is_due(self) -> bool:
        return time.monotonic() - self._renewed_at > _RENEW_SECONDS

    @property
    def sure_until(self) -> float:
        """By the monotonic clock. A crawl that is held up for longer may have lost its hosts."""
        return self._renewed_at + LEASE_SECONDS

    def held_by_others(self) -> set[str]:
        return held_hosts(but_by=self._holder)

    def take(self, host: str, delay_seconds: float = 0) -> bool:
        if delay_seconds > self._delays.get(host, -1):
            Host.objects.bulk_create([Host(name=host)], ignore_conflicts=True)
            free = Host.objects.filter(Q(holder=self._holder) | Q(leased_until__lte=timezone.now()), name=host)
            if not free.update(holder=self._holder, leased_until=_after(LEASE_SECONDS + delay_seconds)):
                return False
            self._delays[host] = delay_seconds
        return True

    def renew(self) -> set[str]:
        """Returns the hosts that another crawl took while this one slept."""
        self._renewed_at = time.monotonic()
        self._hold(self._delays, LEASE_SECONDS)
        lost = self._delays.keys() - set(self._held().values_list("name", flat=True))
        self._forget(lost)
        return lost

    def release_all_but(self, in_use: set[str]) -> None:
        """This crawl may take a host back at once."""
        if idle := self._delays.keys() - in_use:
            self._hold(idle, 0)
            self._forget(idle)

    @transaction.atomic
    def _hold(self, hosts: Iterable[str], seconds: float) -> None:
        by_delay = defaultdict(list)
        for host in hosts:
            by_delay[max(self._delays[host], self._rest_seconds(host))].append(host)
        for delay, names in by_delay.items():
            self._held().filter(name__in=names).update(leased_until=_after(seconds + delay))

    def _forget(self, hosts: set[str]) -> None:
        self._delays = {host: delay for host, delay in self._delays.items() if host not in hosts}

    def _held(self) -> QuerySet[Host]:
        return Host.objects.filter(holder=self._holder)


def _after(seconds: float) -> datetime:
    return timezone.now() + timedelta(seconds=seconds)
