"""The outbox's topics."""

ALERT_TOPIC = "watch-events"
SUPPLIER_TOPIC = "own-warnings"
