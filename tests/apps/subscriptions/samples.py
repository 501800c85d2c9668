import random
from datetime import timedelta

from django.db.models import F
from django.utils import timezone

from shisui.apps.catalog.drafts import draft
from shisui.apps.catalog.storing import Arrival, store
from shisui.apps.notify.models import Message
from shisui.apps.subscriptions import matching, sending
from shisui.apps.subscriptions.crossing import Crossings
from shisui.apps.subscriptions.models import Find, Subscription
from shisui.engine.extract.article import Article
from tests.support.documents import add_source


def filling(seed):
    """Long enough for a fingerprint, and like no other seed's."""
    return "".join(random.Random(seed).choices("甲乙丙丁戊己庚辛壬癸寅卯辰巳午未申酉戌亥，", k=300))


def publish(title, text=None, source=None, days_old=0, key=None):
    source = source or add_source(keep_all=True)
    url = f"{source.url}{key or source.documents.count()}.html"
    day = None if days_old is None else timezone.localdate() - timedelta(days=days_old)
    [stored] = store([Arrival(source, draft(url, url, Article(title, text or filling(title), day, None, None)))])
    return stored.document


def wait(**span):
    Subscription.objects.update(quiet_until=F("quiet_until") - timedelta(**span))
    Find.objects.update(due_at=F("due_at") - timedelta(**span))


def work(minutes=11):
    """The messages that a turn of the worker adds, so long after the last."""
    before = list(Message.objects.values_list("pk", flat=True))
    wait(minutes=minutes)
    list(matching.batches())
    list(Crossings().check())
    list(sending.batches())
    return list(Message.objects.exclude(pk__in=before))
