"""One source's subscription. A message is acknowledged only after its readings are stored."""

import logging
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from django.db import DatabaseError, connection
from paho.mqtt.client import Client, MQTTMessage, topic_matches_sub
from paho.mqtt.reasoncodes import ReasonCode

from shisui.apps.sensors.live import mqtt, receiving
from shisui.apps.sensors.live.receiving import show_fault
from shisui.apps.sensors.models import DataSource
from shisui.apps.sensors.storage.intake import text_keys
from shisui.engine.errors import InputError
from shisui.engine.readings.batch import Batch, Fault
from shisui.engine.readings.layouts.messages import merged

logger = logging.getLogger(__name__)
RETRY_SECONDS = (1, 2, 4, 8, 15)
_MOST_IN_A_BURST = 1000
_MOST_BYTES_IN_A_BURST = 2_000_000
_connections = threading.Semaphore(8)


@contextmanager
def _using_the_database() -> Iterator[None]:
    """There may be more subscribers than a server allows connections, so none keeps its own."""
    with _connections:
        try:
            yield
        finally:
            if connection.vendor != "sqlite":
                connection.close()


class Subscriber(threading.Thread):
    def __init__(self, source: DataSource) -> None:
        super().__init__(name=f"mqtt-{source.pk}", daemon=True)
        self.source = source
        self.stopping = threading.Event()
        self._inbox: list[MQTTMessage] = []
        self._topics = mqtt.topics_of(source)
        self._failures = 0

    def run(self) -> None:
        while not self.stopping.is_set():
            try:
                self._listen()
            except InputError as error:
                self._fail(error)
            except Exception:
                logger.exception("MQTT source %s failed and will connect again", self.source.pk)
                connection.close()
                self._fail(InputError("The messages could not be stored. The broker will be asked for them again."))
        connection.close()

    def _fail(self, error: InputError) -> None:
        with suppress(DatabaseError), _using_the_database():
            show_fault(self.source, str(error))
        self.stopping.wait(RETRY_SECONDS[min(self._failures, len(RETRY_SECONDS) - 1)])
        self._failures += 1

    def _listen(self) -> None:
        self._inbox.clear()
        client = mqtt.connected(self.source)
        client.on_connect, client.on_subscribe = self._on_connect, self._on_subscribe
        client.on_message = lambda _client, _data, message: self._inbox.append(message)
        try:
            while not self.stopping.is_set():
                is_connected = self._gather(client)
                if self._inbox:
                    self._store(client)
                if not is_connected:
                    raise InputError("The broker closed the connection. Check the port, TLS and the client ID.")
        finally:
            client.disconnect()

    def _on_connect(self, client: Client, _data: object, _flags: object, reason: ReasonCode, _more: object) -> None:
        if reason.is_failure:
            raise InputError("The broker refused the connection ({cause}). Check the user and password.", cause=reason)
        if self._topics[1:]:
            client.unsubscribe(self._topics[1:])
        client.subscribe(self._topics[0], qos=1)

    @_using_the_database()
    def _on_subscribe(self, _client: Client, _data: object, _id: int, reasons: list[ReasonCode], _more: object) -> None:
        if reasons[0].is_failure:
            raise InputError("The broker does not let this user read “{topic}”.", topic=self._topics[0])
        self.source.refresh_from_db(fields=["fault"])  # the subscriber before this one may have left one as it ended
        show_fault(self.source, "")

    def _gather(self, client: Client) -> bool:
        """Waits for a message, then takes all that follow at once. Returns whether the connection still stands."""
        wait, size = 0.25, 0
        while len(self._inbox) < _MOST_IN_A_BURST and size < _MOST_BYTES_IN_A_BURST:
            before = len(self._inbox)
            if client.loop(wait):
                return False
            if len(self._inbox) == before:
                break
            wait, size = 0.002, size + len(self._inbox[-1].payload)
        return True

    @_using_the_database()
    def _store(self, client: Client) -> None:
        as_text = text_keys(self.source)
        batch = merged(self._read(message, as_text) for message in self._inbox)
        if batch.series or batch.faults:
            receiving.store(self.source, batch)
        for message in self._inbox:
            client.ack(message.mid, message.qos)
        self._inbox.clear()
        self._failures = 0

    def _read(self, message: MQTTMessage, as_text: set[str]) -> Batch:
        """A message that cannot be read becomes a fault and is acknowledged, or it would come back for ever."""
        try:
            topic = message.topic
        except UnicodeDecodeError:
            return Batch(faults=[Fault(0, str(InputError("The message's topic is not text.")))])
        if not message.payload:  # it only clears a retained message
            return Batch()
        try:
            return receiving.read_message(
                self.source, bytes(message.payload), as_text, topic, self._device(topic), message.retain
            )
        except InputError as error:
            return Batch(faults=[Fault(0, str(InputError("Topic “{topic}”: {cause}", topic=topic[:150], cause=error)))])

    def _device(self, topic: str) -> str:
        """The levels that the wildcards stand for."""
        wanted = next((each for each in self._topics if topic_matches_sub(each, topic)), "#").split("/")
        levels = topic.split("/")
        chosen = [level for level, pattern in zip(levels, wanted, strict=False) if pattern == "+"]
        return "/".join(chosen + (levels[len(wanted) - 1 :] if wanted[-1] == "#" else []))
