from django.dispatch import Signal

# Sent with `ids`, inside the transaction that made the change, so that a receiver's pending rows commit with it.
# `are_placed=True` says that the heads of their clusters have been chosen already.
# `dropped`, if given, are new documents that were not kept, which are not among `ids`.
documents_changed = Signal()

# Sent with `request` and `document` when its page is opened. A receiver must not wait for the database.
document_opened = Signal()
