"""Mixed requests at a fixed rate, against a real `shisui serve`, while a crawl runs at its default delay.

The loop is open: a request is sent when it is due, however many still wait, and is timed from then.
"""

import random
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from itertools import cycle
from typing import NamedTuple
from urllib.parse import quote

from django.conf import settings

from bench import processes
from bench.endless_sites import EndlessSites
from bench.filling.installation import pause_everything
from bench.heavy import heavy_samples
from bench.pages import client_of
from bench.servers import Client, running, serving
from bench.timing import Timing, print_table
from shisui.apps.catalog.visibility import public_documents
from shisui.apps.market.visibility import public_listings
from shisui.apps.prices.models import Series
from shisui.engine.lexicon.classes import Commodity

TIMEOUT_SECONDS = 5
# In a hundred requests: how many, for what, and as whom.
MIX = (
    (12, "/", None),
    (25, "/documents/{document}/", None),
    (4, "/documents/", None),
    (6, "/classes/{commodity}/", None),
    (8, "/search?q={q}", None),
    (4, "/api/search?q={q}", None),
    (6, "/api/search/suggestions?q={start}", None),
    (5, "/prices/", None),
    (4, "/prices/product/?product={product}", None),
    (3, "/prices/series/{series}/", None),
    (5, "/market/", None),
    (2, "/market/?q={product}", None),
    (5, "/market/{listing}/", None),
    (2, "/notices/", None),
    (2, "/for-you/", "farmer"),
    (2, "/desk/", "farmer"),
    (2, "/inbox/", "farmer"),
    (2, "/sensors/", "enterprise"),
    (1, "/sensors/channels/{channel}/", "administrator"),
)


class Request(NamedTuple):
    kind: str
    address: str
    cookie: str


def measure(title: str, queries: list[str], sentences: list[str], rate: int, seconds: int) -> bool:
    """Says whether there was no error."""
    requests = _requests(queries, rate * (seconds + 1))
    with serving() as (address, server), _crawling(sentences) as sites:
        for request in [*{each.kind: each for each in requests[:rate]}.values()] * 2:
            Client(address).call("GET", request.address, Cookie=request.cookie)
        cpu, crawled, began = processes.cpu_seconds(server), sites.served, time.perf_counter()
        timings, errors = _send(address, requests[rate:], rate)
        cpu, crawled, taken = processes.cpu_seconds(server) - cpu, sites.served - crawled, time.perf_counter() - began
        memory = processes.megabytes(server)
    whole = Timing("ALL", [wall for each in timings for wall in each.walls])
    print_table(
        f"{rate} requests a second for {seconds} s on {title}", [each for each in (*timings, whole) if each.walls]
    )
    print(f"{len(whole.walls):,} answered in {taken:.1f} s; {errors.total()} errors {dict(errors) or ''}")
    print(
        f"The server and its worker: {1000 * cpu / max(1, len(whole.walls)):.1f} ms of CPU an answer, {memory:.0f} MB"
    )
    print(f"The crawl fetched {crawled} pages meanwhile")
    return not errors and crawled > 0


@contextmanager
def _crawling(sentences: list[str]):
    sites = EndlessSites(sentences)
    try:
        with running("collect", *sites.homes, "--keep-all") as crawl:
            while sites.served < 2 * len(sites.homes) and crawl.poll() is None:
                time.sleep(0.1)
            yield sites
    finally:
        pause_everything()


def _requests(queries: list[str], count: int) -> list[Request]:
    chance, endless = random.Random(0), cycle(queries)
    pools = {
        "document": list(public_documents().order_by("-listed_at").values_list("pk", flat=True)[:20_000]),
        "listing": list(public_listings().values_list("pk", flat=True)[:5000]),
        "series": list(Series.objects.values_list("pk", flat=True)),
        "product": list(Series.objects.values_list("product", flat=True)),
        "commodity": [each.value for each in Commodity],
        "channel": [heavy_samples()["charted_channel"]],
    }
    requests = []
    while len(requests) < count:
        for _, kind, name in chance.sample(MIX, counts=[share for share, *_ in MIX], k=100):
            query = next(endless) if "?q=" in kind else ""
            values = {key: chance.choice(pool) for key, pool in pools.items()} | {"q": query, "start": query[:2]}
            session = name and client_of(name).cookies[settings.SESSION_COOKIE_NAME]
            cookie = f"{session.key}={session.value}" if session else ""
            requests.append(
                Request(kind, kind.format(**{key: quote(str(each)) for key, each in values.items()}), cookie)
            )
    return requests[:count]


def _send(address: str, requests: list[Request], rate: int) -> tuple[list[Timing], Counter[str]]:
    timings, errors, own = {kind: Timing(kind) for _, kind, _ in MIX}, [], threading.local()

    def send(request: Request, due: float) -> None:
        client = own.client = getattr(own, "client", None) or Client(address, TIMEOUT_SECONDS)
        try:
            client.call("GET", request.address, **{"Cookie": request.cookie, "Accept-Encoding": "gzip"})
            timings[request.kind].walls.append(1000 * (time.perf_counter() - due))
        except Exception as error:
            errors.append(str(error))
            client.close()

    with ThreadPoolExecutor(rate * (TIMEOUT_SECONDS + 1)) as senders:
        began = time.perf_counter()
        for number, request in enumerate(requests):
            due = began + number / rate
            time.sleep(max(0, due - time.perf_counter()))
            senders.submit(send, request, due)
    return list(timings.values()), Counter(errors)
