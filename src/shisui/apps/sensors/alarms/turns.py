"""Keeps two workers, or a worker and a page, from changing watches at once. A kill leaves nothing to wait for."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.db.models import F

from shisui.apps.sensors.models import Checker


class OvertakenError(Exception):
    """Someone else has had a turn since the version was read."""


def checker() -> Checker:
    return Checker.objects.get_or_create(pk=1)[0]


@contextmanager
def turn(version: int | None = None) -> Iterator[None]:
    """A transaction. Give the version from before the reading of whatever is to be written back."""
    with transaction.atomic():
        row = Checker.objects.filter(pk=checker().pk)
        if not (row if version is None else row.filter(version=version)).update(version=F("version") + 1):
            raise OvertakenError
        yield
