from django.db import models

from shisui.apps.catalog.pending import PendingChange


class PendingVector(PendingChange):
    """A change that the spaces have yet to see."""

    # In the spaces in use, but kept for those being built, which may have read the document before it changed.
    is_folded = models.BooleanField(db_default=False)
