from datetime import date, timedelta

from shisui.apps.briefings.periods import Period
from shisui.apps.catalog.models import Document
from shisui.apps.watch.models import Event
from tests.apps.prices.samples import quote
from tests.support.documents import add_document

WEEK = Period("week", date(2026, 3, 2))


def priced(average, day, **fields):
    """`day` counts from the week's Monday."""
    return quote(average, date=WEEK.first + timedelta(day), **fields)


def article(text, resource="资讯", **more):
    document = add_document(text, **more)
    Document.objects.filter(pk=document.pk).update(resource=resource, commodity="粮食")
    return document


def event(title, **fields):
    return Event.objects.create(title=title, severity=3, first_at=WEEK.start, last_at=WEEK.start, hit_count=1, **fields)
