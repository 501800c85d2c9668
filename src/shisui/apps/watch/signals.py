from django.dispatch import Signal

# Sent with `event` and its new `hits`, inside the transaction that attached them.
event_grew = Signal()
# Sent with `event`, inside the transaction that made it public.
event_released = Signal()
