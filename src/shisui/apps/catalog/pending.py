"""The queue that each follower of `documents_changed` keeps for itself."""

from collections.abc import Iterable

from django.db import models

from shisui.apps.catalog.rows import insert


class PendingChange(models.Model):
    """One row a change, so one made meanwhile is not lost. A further field needs a `db_default`."""

    document_id = models.BigIntegerField()

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return str(self.document_id)

    @classmethod
    def note(cls, ids: Iterable[int], **_: object) -> None:
        """A receiver for the signal, which costs a crawl one statement a batch."""
        insert(cls, "document_id", [(number,) for number in ids])
