"""The process that does whatever no visitor waits for. Any number may run, on any machine that has the data folder."""

import gc
import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from django.db import Error, connection
from django.utils.module_loading import autodiscover_modules

from shisui.engine.processes import GC_THRESHOLD, when_parent_dies
from shisui.site.startup import start_django

if TYPE_CHECKING:
    from shisui.site.models import Heartbeat

JOB_THREADS = 8  # training or reprocessing holds one for long, and alarms must not wait
_STOP_SECONDS = 5  # a job that takes longer is cut short, and taken up again like any that was killed


def work(announce: Callable[[], object] = lambda: None) -> None:
    """Returns after Ctrl-C or SIGTERM."""
    gc.set_threshold(GC_THRESHOLD)
    start_django()
    autodiscover_modules("tasks")
    from shisui.apps.collect.collecting import collecting_in_background
    from shisui.apps.collect.tasks import stopping
    from shisui.apps.search.indexing import indexing_in_background
    from shisui.apps.sensors.live.subscriptions import subscribing_in_background
    from shisui.apps.sensors.pulling.poller import polling_in_background
    from shisui.site import heartbeats

    with (
        heartbeats.beating() as heartbeat,
        _running_tasks(heartbeat),
        indexing_in_background(),
        collecting_in_background(stopping, heartbeats.living_count),
        polling_in_background(),
        subscribing_in_background(),
    ):
        _stop_on_signals(stopping)  # after Huey has started, which installs handlers of its own
        announce()
        while not stopping.is_set():
            if _wait_until(heartbeat, stopping, is_eldest=True):
                with _doing_undivided_work():
                    _wait_until(heartbeat, stopping, is_eldest=False)


@contextmanager
def _running_tasks(heartbeat: "Heartbeat") -> Iterator[None]:
    from huey.contrib.djhuey import HUEY

    from shisui.apps.accounts.background import in_background
    from shisui.site.scheduling import LOOK_SECONDS, Scheduler

    HUEY.post_execute("disconnect")(lambda *_: connection.close())  # or each idle thread would hold a connection
    consumer = HUEY.create_consumer(workers=JOB_THREADS, max_delay=0.5, periodic=False, shutdown_timeout=_STOP_SECONDS)
    scheduler = Scheduler(heartbeat.pk, HUEY.periodic_tasks())
    HUEY.wake_all()
    consumer.start()
    with in_background(consumer.check_worker_health, 1), in_background(scheduler.start_due, LOOK_SECONDS):
        yield
    consumer.stop(graceful=True)
    scheduler.finish(_STOP_SECONDS)


@contextmanager
def _doing_undivided_work() -> Iterator[None]:
    """Each of these is safe while two workers overlap, but the second would only repeat the first."""
    from shisui.apps.sensors.alarms.checking import checking_in_background
    from shisui.apps.subscriptions.running import telling_in_background
    from shisui.apps.watch.acting.matching import matching_in_background
    from shisui.apps.watch.gathering.background import scanning_in_background

    with checking_in_background(), scanning_in_background(), matching_in_background(), telling_in_background():
        yield


def _wait_until(heartbeat: "Heartbeat", stopping: threading.Event, *, is_eldest: bool) -> bool:
    """False if the worker is stopped first."""
    from shisui.site import heartbeats

    while True:
        try:
            if heartbeats.is_eldest(heartbeat) == is_eldest:
                return True
        except Error:  # the heartbeat reports it
            connection.close()
        if stopping.wait(1):
            return False


def _stop_on_signals(stopping: threading.Event) -> None:
    for number in (signal.SIGINT, signal.SIGTERM):
        # From a thread, because the signal may arrive while this one holds the event's lock.
        signal.signal(number, lambda *_: threading.Thread(target=stopping.set).start())
    when_parent_dies(stopping.set)
