from django.contrib import messages
from django.core.exceptions import ValidationError
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _

from shisui.apps.accounts.access import signed_in
from shisui.apps.catalog.classes import class_names
from shisui.apps.catalog.visibility import among, public_copies
from shisui.apps.subscriptions import managing, searches
from shisui.apps.subscriptions.forms import SettingsForm, ThresholdForm
from shisui.apps.subscriptions.models import Kind, Sent, Subscription, subscriptions_of

PER_PAGE = 20


def index(request: HttpRequest) -> HttpResponse:
    person = signed_in(request)
    owned = list(person.channels.all())
    rows = [(each, managing.channels_of(each, owned)) for each in subscriptions_of(person).order_by("-pk")]
    context = {"rows": rows, "most": managing.MAX_A_PERSON, "commodities": class_names}
    return render(request, "subscriptions/index.html", context)


def add_search(request: HttpRequest) -> HttpResponse:
    """A visitor arrives by GET after signing in, and confirms."""
    if request.method != "POST":
        terms = searches.terms_in(request.GET)
        return render(request, "subscriptions/confirm.html", {"name": searches.name_of(terms)})
    try:
        return _added(request, managing.follow_search(signed_in(request), request.GET.dict() | request.POST.dict()))
    except ValidationError as error:
        messages.error(request, error.messages[0])
        return redirect("subscriptions")


def add_price(request: HttpRequest) -> HttpResponse:
    form = ThresholdForm(request.POST or None, initial=request.GET.dict())
    if form.is_valid():
        try:
            return _added(request, managing.follow_price(signed_in(request), form.threshold))
        except ValidationError as error:
            form.add_error(None, error)
    return render(request, "subscriptions/threshold.html", {"form": form})


def edit(request: HttpRequest, pk: int) -> HttpResponse:
    subscription = get_object_or_404(subscriptions_of(signed_in(request)), pk=pk)
    acts = {"pause": managing.pause, "resume": managing.resume, "remove": Subscription.delete}
    if act := acts.get(request.POST.get("action", "")):
        act(subscription)  # type: ignore[operator]
        return redirect("subscriptions")
    form = SettingsForm(subscription, request.POST or None)
    if form.is_valid():
        values = form.cleaned_data
        managing.change(subscription, values["name"], values["rhythm"], values.get("channels"))
        return redirect("subscriptions")
    words = searches.required_words(subscription.terms) if subscription.kind == Kind.SEARCH else []
    return render(request, "subscriptions/edit.html", {"subscription": subscription, "form": form, "words": words})


def message(request: HttpRequest, pk: int) -> HttpResponse:
    sent = get_object_or_404(Sent, pk=pk, person=signed_in(request))
    page = Paginator(sent.documents, PER_PAGE).get_page(request.GET.get("page"))
    public = among(public_copies(), list(page)).prefetch_related("source").in_bulk()
    documents = [public[number] for number in page if number in public]
    if len(sent.documents) == len(documents) == 1:
        return redirect(documents[0])
    return render(request, "subscriptions/message.html", {"sent": sent, "page": page, "documents": documents})


def _added(request: HttpRequest, subscription: Subscription) -> HttpResponse:
    messages.success(request, _("You are subscribed. Below you can change when and where it is sent."))
    return redirect(subscription)
