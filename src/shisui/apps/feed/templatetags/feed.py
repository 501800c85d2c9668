from django import template

from shisui.apps.accounts.models import User
from shisui.apps.catalog.models import Document
from shisui.apps.feed.models import Act, Trace

register = template.Library()


@register.filter
def is_saved_by(document: Document, person: User) -> bool:
    return Trace.objects.filter(person=person, act=Act.SAVED, document=document).exists()
