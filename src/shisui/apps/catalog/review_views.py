"""The editors' lists of what is held and what was dropped."""

from django import forms
from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import Max, QuerySet
from django.http import HttpRequest, HttpResponse, HttpResponseBadRequest
from django.shortcuts import redirect, render
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from shisui.apps.catalog import reviewing
from shisui.apps.catalog.labelling import unsure_documents
from shisui.apps.catalog.models import LATEST_FIRST, Document, Status
from shisui.apps.catalog.visibility import held_documents
from shisui.apps.sources.models import Source

DOCUMENTS_PER_PAGE = 50
HELD = "held"
QUEUES = {HELD: _("Awaiting review")} | {status.value: status.label for status in Status if status != Status.KEPT}


class QueueForm(forms.Form):
    queue = forms.ChoiceField(label=_("Reason"), choices=list(QUEUES.items()), required=False)
    source = forms.ModelChoiceField(
        Source.objects.all(), label=_("Source"), required=False, empty_label=_("All sources")
    )

    def queued(self, queue: str) -> QuerySet[Document]:
        documents = held_documents() if queue == HELD else Document.objects.filter(status=queue)
        source = self.cleaned_data.get("source")
        return documents.filter(source=source) if source else documents


class DecisionForm(QueueForm):
    """Either the ticked documents, or the whole of a queue up to the newest one that the editor was shown."""

    up_to = forms.IntegerField(required=False)
    documents = forms.ModelMultipleChoiceField(Document.objects.only("pk"), required=False)
    decision = forms.ChoiceField(choices=[("keep", "keep"), ("drop", "drop"), ("take_down", "take_down")])

    def chosen(self) -> QuerySet[Document]:
        data = self.cleaned_data
        if data["queue"] and data["up_to"]:
            return self.queued(data["queue"]).filter(pk__lte=data["up_to"])
        return Document.objects.filter(pk__in=data["documents"])


def queue(request: HttpRequest) -> HttpResponse:
    form = QueueForm(request.GET)
    form.is_valid()
    chosen = form.cleaned_data.get("queue") or HELD
    documents = form.queued(chosen).prefetch_related("source").order_by(*LATEST_FIRST)
    context = {
        "form": form,
        "queue": chosen,
        "unsure": unsure_documents().count(),
        "up_to": documents.aggregate(newest=Max("pk"))["newest"],
        "queues": [(name, label, form.queued(name).count()) for name, label in QUEUES.items()],
        "page": Paginator(documents, DOCUMENTS_PER_PAGE).get_page(request.GET.get("page")),
    }
    return render(request, "catalog/review.html", context)


@require_POST
def decide(request: HttpRequest) -> HttpResponse:
    form = DecisionForm(request.POST)
    if not form.is_valid():
        return HttpResponseBadRequest()
    documents = form.chosen()
    if not documents.exists():
        messages.warning(request, _("Tick at least one document first."))
    elif form.cleaned_data["decision"] == "keep":
        messages.success(request, _("Documents kept: %(count)d.") % {"count": reviewing.keep(documents)})
    else:
        drop = reviewing.take_down if form.cleaned_data["decision"] == "take_down" else reviewing.drop
        messages.success(request, _("Documents dropped: %(count)d.") % {"count": drop(documents)})
    back = request.POST.get("next", "")
    return redirect(back if back.startswith("/") and url_has_allowed_host_and_scheme(back, None) else "review")
