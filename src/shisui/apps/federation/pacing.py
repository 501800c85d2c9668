"""What keeps visitors from wearing out a partner or this server."""

import threading
from datetime import timedelta

from django.core.cache.backends.locmem import LocMemCache
from django.utils import timezone

from shisui.apps.accounts.limits import spend
from shisui.apps.federation.models import Service
from shisui.engine.federate.services import Fault, ServiceError

FIRST_REST_SECONDS = 30
LONGEST_REST_SECONDS = 3600
QUERIES_A_PERSON_A_MINUTE = 20

replies = LocMemCache("federated-replies", {"TIMEOUT": 120, "OPTIONS": {"MAX_ENTRIES": 300}})
waiting_threads = threading.BoundedSemaphore(2)  # of the web process's four


def take_turn(who: str, most_a_minute: int) -> bool:
    return not spend(f"federation {who}", most_a_minute, 60)


def note_failure(service: Service, error: ServiceError) -> None:
    """The rest doubles with each failure in a row."""
    _as_set_up(service, fault=error.fault, fault_detail=error.detail)
    if error.fault is not Fault.BAD_QUERY:  # or one visitor's odd query would take the service from everyone
        seconds = max(FIRST_REST_SECONDS * 2 ** min(service.failures, 10), error.wait_seconds)
        until = timezone.now() + timedelta(seconds=min(seconds, LONGEST_REST_SECONDS))
        _as_set_up(service, failures=service.failures + 1, rests_until=until)


def note_success(service: Service) -> None:
    if service.fault:
        _as_set_up(service, fault="", fault_detail="", failures=0, rests_until=None)


def _as_set_up(service: Service, **values: object) -> None:
    """An answer says nothing of settings that were saved while it was awaited."""
    Service.objects.filter(pk=service.pk, changed_at=service.changed_at).update(**values)
