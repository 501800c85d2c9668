from shisui.apps.catalog.pending import PendingChange


class PendingDocument(PendingChange):
    """A change that the index has yet to see."""
