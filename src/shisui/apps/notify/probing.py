"""Codes and tests. They hold no words of the member's, and are rationed, so that nobody can be pestered with them."""

import secrets
import uuid
from datetime import timedelta

from django.db import transaction
from django.db.models import F, QuerySet
from django.utils import timezone
from django.utils.crypto import constant_time_compare, salted_hmac
from django.utils.translation import gettext as _

from shisui.apps.accounts.models import User
from shisui.apps.branding.current import branding
from shisui.apps.notify.models import Channel, Delivery, Destination, Fault, Kind, Priority, Probe, Setup
from shisui.apps.notify.tasks import wake_on_commit
from shisui.engine.errors import InputError

CODE_LIFETIME = timedelta(minutes=15)
MOST_GUESSES = 5
DAILY_CODES_A_PERSON = 5
DAILY_CODES_AN_ADDRESS = 5
DAILY_CODES_IN_ALL = 500
DAILY_TESTS_A_PERSON = 20


@transaction.atomic
def send_code(channel: Channel) -> None:
    code = _send_new_code(channel.owner, channel.destination)
    channel.code_hash, channel.code_sent_at, channel.guesses = _hash(code), timezone.now(), 0
    channel.save()


@transaction.atomic
def text_code(person: User, mobile: str) -> str:
    """Sends a code to a phone that need not be a channel, from the same rations, and returns it."""
    if not sends_sms():
        raise InputError(str(Fault.NOT_SET_UP.label))
    destination, _is_new = Destination.objects.get_or_create(kind=Kind.SMS, address=mobile, secret="")
    return _send_new_code(person, destination)


def sends_sms() -> bool:
    return Setup.load().offers(Kind.SMS)


def _send_new_code(person: User, destination: Destination) -> str:
    codes = _todays_probes().filter(is_code=True)
    to_address = codes.filter(address_hash=_hash(destination.address))
    if to_address.filter(at__gt=timezone.now() - timedelta(minutes=1)).exists():
        raise InputError(_("A code has just been sent there. Wait a minute before asking for another."))
    if (
        to_address.count() >= DAILY_CODES_AN_ADDRESS
        or codes.filter(person=person).count() >= DAILY_CODES_A_PERSON
        or codes.count() >= DAILY_CODES_IN_ALL
    ):
        raise InputError(_("Too many codes have been asked for today. Try again tomorrow."))
    code = f"{secrets.randbelow(1_000_000):06}"
    body = _("%(code)s, valid for 15 minutes. Not you? Ignore this.") % {"code": code}
    _queue(person, destination, _("Your %(site)s code") % {"site": branding().site_name}, body, is_code=True)
    return code


def confirm(channel: Channel, code: str) -> None:
    live = Channel.objects.filter(
        pk=channel.pk, guesses__lt=MOST_GUESSES, code_sent_at__gt=timezone.now() - CODE_LIFETIME
    )
    if not live.update(guesses=F("guesses") + 1):  # counted first, so that guesses made at once count too
        raise InputError(_("That code can no longer be used. Ask for a new one."))
    if not constant_time_compare(channel.code_hash, _hash(code)):
        raise InputError(_("That is not the code that we sent."))
    Channel.objects.filter(pk=channel.pk).update(is_confirmed=True, code_hash="", code_sent_at=None)


@transaction.atomic
def send_test(channel: Channel) -> None:
    if not channel.is_confirmed:
        raise InputError(_("Confirm this channel with its code first."))
    if _todays_probes().filter(is_code=False, person=channel.owner).count() >= DAILY_TESTS_A_PERSON:
        raise InputError(_("Too many tests have been sent today. Try again tomorrow."))
    body = _("If you can read this, the channel works.")
    title = _("A test from %(site)s") % {"site": branding().site_name}
    _queue(channel.owner, channel.destination, title, body, is_code=False)


def last_probe(channel: Channel) -> Delivery | None:
    return channel.destination.deliveries.filter(topic="", recipient=channel.owner_id).order_by("pk").last()


def _queue(person: User, destination: Destination, title: str, body: str, *, is_code: bool) -> None:
    Probe.objects.create(person=person, address_hash=_hash(destination.address), is_code=is_code)
    destination.deliveries.create(
        recipient=person, key=uuid.uuid4().hex, title=title, body=body, priority=Priority.ALARM
    )
    wake_on_commit()


def _todays_probes() -> QuerySet[Probe]:
    return Probe.objects.filter(at__gt=timezone.now() - timedelta(days=1))


def _hash(text: str) -> str:
    return salted_hmac("notify", text, algorithm="sha256").hexdigest()
