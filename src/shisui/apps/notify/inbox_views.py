from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone

from shisui.apps.accounts.access import signed_in
from shisui.apps.notify.models import Message

MESSAGES_PER_PAGE = 20


def inbox(request: HttpRequest) -> HttpResponse:
    """Showing a message marks it read, which saves a tap for each on a phone."""
    own = Message.objects.filter(recipient=signed_in(request))
    unread = own.filter(read_at=None)
    if request.method == "POST":
        unread.update(read_at=timezone.now())
        return redirect("inbox")
    wanted = request.GET.get("message", "")
    shown = own.filter(pk=wanted) if wanted.isdecimal() and len(wanted) < 19 else own
    page = Paginator(shown, MESSAGES_PER_PAGE).get_page(request.GET.get("page"))
    if fresh := [message.pk for message in page if not message.read_at]:
        unread.filter(pk__in=fresh).update(read_at=timezone.now())
    context = {"page": page, "is_whole": shown is not own, "has_unread": unread.exists()}
    return render(request, "notify/inbox.html", context)
