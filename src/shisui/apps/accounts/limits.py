"""Rate limits, counted in the database so that they hold across processes and restarts."""

import math
from collections.abc import Callable
from datetime import timedelta
from functools import wraps
from ipaddress import ip_network
from typing import Any

from django.db import transaction
from django.http import HttpRequest, HttpResponseBase
from django.shortcuts import render
from django.utils import timezone
from django.utils.crypto import salted_hmac

from shisui.apps.accounts.access import View
from shisui.apps.accounts.models import Attempt

_SWEPT_AT_ONCE = 200


def rate_limited(name: str, most: int, per_seconds: int) -> Callable[[View], View]:
    """Limits a view's POSTs for each person, or else each address. Views with one `name` share the allowance."""

    def decorate(view: View) -> View:
        @wraps(view)
        def limited(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
            if request.method == "POST" and (wait := spend(f"{name} {_sender(request)}", most, per_seconds)):
                response = render(request, "accounts/too_often.html", {"minutes": math.ceil(wait / 60)}, status=429)
                response["Retry-After"] = str(wait)
                return response
            return view(request, *args, **kwargs)

        return limited

    return decorate


@transaction.atomic
def spend(allowance: str, most: int, per_seconds: int) -> int:
    """Uses one of the allowance and returns 0, or returns the seconds until there is one to use."""
    now = timezone.now()
    key = salted_hmac("limits", allowance, algorithm="sha256").hexdigest()
    live = Attempt.objects.filter(key=key, expires_at__gt=now)
    if live.count() >= most:
        return math.ceil((live.earliest("expires_at").expires_at - now).total_seconds())
    Attempt.objects.filter(pk__in=Attempt.objects.filter(expires_at__lte=now)[:_SWEPT_AT_ONCE]).delete()
    Attempt.objects.create(key=key, expires_at=now + timedelta(seconds=per_seconds))
    return 0


def _sender(request: HttpRequest) -> str:
    return f"person {request.user.pk}" if request.user.is_authenticated else address_of(request)


def address_of(request: HttpRequest) -> str:
    """One home has a whole /64 of IPv6, which counts as one address."""
    address: str = request.META.get("REMOTE_ADDR", "")
    is_ipv6 = ":" in address and "." not in address
    return str(ip_network(f"{address}/64", strict=False).network_address) if is_ipv6 else address


takes_password = rate_limited("password", 15, 900)  # or whoever finds a signed-in phone could guess at leisure
