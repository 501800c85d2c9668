from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache

from shisui.apps.accounts.access import signed_in
from shisui.apps.sensors.live import push
from shisui.apps.sensors.models import DataSource
from shisui.apps.sensors.visibility import sources_for


@never_cache
def new_token(request: HttpRequest, pk: int) -> HttpResponse:
    person = signed_in(request)
    source = get_object_or_404(sources_for(person), pk=pk, kind=DataSource.Kind.PUSH)
    if request.method != "POST":  # a token is shown once, so coming back to its page leads to the source
        return redirect("sensor-source", source.pk)
    address = request.build_absolute_uri(reverse("api:sensor-push"))
    context = {"source": source, "token": push.issue_token(source, person), "address": address}
    return render(request, "sensors/live/token.html", context)
