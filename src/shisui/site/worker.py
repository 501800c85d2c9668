"""The process that collects what is due and keeps the index up to date."""

import gc
import signal
import threading

from django.utils.module_loading import autodiscover_modules

from shisui.engine.processes import GC_THRESHOLD, when_parent_dies
from shisui.site.startup import start_django

JOB_THREADS = 8  # a crawl, training or reprocessing holds one for long, and alarms must not wait


def work() -> None:
    gc.set_threshold(GC_THRESHOLD)
    start_django()
    autodiscover_modules("tasks")
    from huey.contrib.djhuey import HUEY

    from shisui.apps.collect.tasks import stopping, wake_collector
    from shisui.apps.search.indexing import indexing_in_background
    from shisui.apps.sensors.alarms.checking import checking_in_background
    from shisui.apps.sensors.live.subscriptions import subscribing_in_background
    from shisui.apps.sensors.pulling.poller import polling_in_background
    from shisui.apps.subscriptions.running import telling_in_background
    from shisui.apps.watch.acting.matching import matching_in_background
    from shisui.apps.watch.gathering.background import scanning_in_background

    consumer = HUEY.create_consumer(workers=JOB_THREADS, max_delay=0.5)
    consumer.start()
    _stop_on_signals(stopping)  # after the start, which installs handlers of its own
    wake_collector()
    with (
        indexing_in_background(),
        polling_in_background(),
        subscribing_in_background(),
        checking_in_background(),
        scanning_in_background(),
        matching_in_background(),
        telling_in_background(),
    ):
        while not stopping.wait(1):
            consumer.check_worker_health()
        consumer.stop(graceful=True)


def _stop_on_signals(stopping: threading.Event) -> None:
    for number in (signal.SIGINT, signal.SIGTERM):
        # From a thread, because the signal may arrive while this one holds the event's lock.
        signal.signal(number, lambda *_: threading.Thread(target=stopping.set).start())
    when_parent_dies(stopping.set)
