"""The administrators' pages: people, organisations and the audit log."""

from django.contrib import messages
from django.db.models import Count, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from shisui.apps.accounts import audit
from shisui.apps.accounts.access import signed_in
from shisui.apps.accounts.models import AuditEntry, Organisation, User
from shisui.apps.people import administering, codes
from shisui.apps.people.pages import page_of, posted, showing_refusal
from shisui.apps.people.staff_forms import (
    AuditFilter,
    OrganisationForm,
    PeopleFilter,
    PersonForm,
    RemovalForm,
    RoleForm,
    SuspensionForm,
)


@never_cache
def people(request: HttpRequest) -> HttpResponse:
    form, filters = PersonForm(request.POST or None), PeopleFilter(request.GET, auto_id="find_%s")
    if form.is_valid():
        with showing_refusal(request):
            administering.add(signed_in(request), form.save(commit=False))
            messages.success(request, _("Added %(name)s.") % {"name": form.instance.username})
            return redirect("people")
    filters.is_valid()
    rows = User.objects.filter(closed_at=None).select_related("organisation")
    if words := filters.cleaned_data.get("q"):
        fields = ("username", "nickname", "real_name", "mobile", "organisation__name")
        rows = rows.filter(Q(*((f"{field}__icontains", words) for field in fields), _connector=Q.OR))
    if role := filters.cleaned_data.get("role"):
        rows = rows.filter(role=role)
    return render(request, "people/people.html", {"form": form, "filters": filters, "page": page_of(request, rows)})


@never_cache
def person(request: HttpRequest, pk: int) -> HttpResponse:
    administrator, found = signed_in(request), get_object_or_404(User, pk=pk, closed_at=None)
    role = RoleForm(posted(request, "assign"), instance=User.objects.get(pk=pk))
    suspension, removal = SuspensionForm(posted(request, "suspend")), RemovalForm(posted(request, "remove"))
    code = None
    with showing_refusal(request):
        if role.is_valid():
            administering.assign(administrator, found, **role.cleaned_data)
            messages.success(request, _("Saved."))
            return redirect("desk") if found == administrator else redirect("person", pk)
        if suspension.is_valid():
            administering.suspend(administrator, found, suspension.cleaned_data["reason"])
            return redirect("person", pk)
        if posted(request, "restore"):
            administering.restore(administrator, found)
            return redirect("person", pk)
        if removal.is_valid():
            administering.close(administrator, found)
            messages.success(request, _("The account has been closed and its personal data erased."))
            return redirect("people")
        if posted(request, "code"):
            code = codes.hand_out_recovery(administrator, found)
    context = {"person": found, "role": role, "suspension": suspension, "removal": removal, "code": code}
    return render(request, "people/person.html", context | {"reference": audit.reference(found)})


def organisations(request: HttpRequest) -> HttpResponse:
    rows = Organisation.objects.annotate(size=Count("members")).order_by("name", "pk")
    return render(request, "people/organisations.html", {"page": page_of(request, rows)})


def edit_organisation(request: HttpRequest, pk: int | None = None) -> HttpResponse:
    form = OrganisationForm(request.POST or None, instance=get_object_or_404(Organisation, pk=pk) if pk else None)
    if form.is_valid():
        administering.save_organisation(signed_in(request), form.instance)
        messages.success(request, _("Saved."))
        return redirect("organisations")
    return render(request, "people/organisation.html", {"form": form})


@never_cache
def audit_log(request: HttpRequest) -> HttpResponse:
    actions = AuditEntry.objects.order_by("action").values_list("action", flat=True).distinct()
    names = {action: str(audit.ACTION_NAMES.get(action, action)) for action in actions}
    filters = AuditFilter(list(names.items()), request.GET)
    filters.is_valid()
    columns = {"actor": "actor__username", "action": "action", "target": "target"}
    chosen = {columns[name]: value for name, value in filters.cleaned_data.items() if value}
    page = page_of(request, AuditEntry.objects.filter(**chosen).prefetch_related("actor"))
    rows = [(entry, names.get(entry.action, entry.action)) for entry in page]
    return render(request, "people/audit.html", {"filters": filters, "page": page, "rows": rows})
