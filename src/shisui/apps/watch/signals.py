from django.dispatch import Signal

# Sent with `event` and its new `hits`, inside the transaction that attached them.
event_grew = Signal()
