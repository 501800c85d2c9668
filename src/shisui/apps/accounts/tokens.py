"""API tokens. Only a digest is stored, so a token is shown once."""

import hashlib
import secrets

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from shisui.apps.accounts.models import ApiToken, User
from shisui.engine.errors import InputError

MOST_TOKENS = 10


@transaction.atomic
def issue(owner: User, name: str) -> str:
    if owner.api_tokens.count() >= MOST_TOKENS:
        raise InputError(_("You can have %(most)d tokens at most. Revoke one first.") % {"most": MOST_TOKENS})
    token = f"shisui_{secrets.token_urlsafe(32)}"
    owner.api_tokens.create(name=name, digest=digest(token))
    return token


def owner_of(token: str) -> User | None:
    found = ApiToken.objects.filter(digest=digest(token), owner__is_active=True).select_related("owner").first()
    if found and found.used_on != timezone.localdate():  # by the day, so that reading seldom writes
        ApiToken.objects.filter(pk=found.pk).update(used_on=timezone.localdate())
    return found.owner if found else None


def digest(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()
