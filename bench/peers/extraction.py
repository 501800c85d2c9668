"""CPU time to extract each HTML page, beside trafilatura with metadata in the same run.

The readers take turns, and each one's best round counts. That leaves out the moments when the machine is busy, and
start-up, which no single page completes: both sides load some parts only when a page first needs them.
"""

import time
from collections.abc import Callable

import trafilatura
from trafilatura.meta import reset_caches

from shisui.engine.extract.page import extract_page
from shisui.engine.extract.reading import read_content

ROUNDS = 3
READERS: dict[str, Callable[[bytes], object]] = {
    "trafilatura": lambda page: trafilatura.bare_extraction(page, with_metadata=True, include_comments=False),
    "article and links": extract_page,
    "all that the crawler reads": read_content,
    "all that `extract` prints": lambda page: read_content(page, records=True),
}


def milliseconds_a_page(read: Callable[[bytes], object], pages: list[bytes]) -> float:
    reset_caches()  # or trafilatura would remember the pages from the round before
    started = time.process_time()
    for page in pages:
        read(page)
    return (time.process_time() - started) / len(pages) * 1000


def compare(pages: list[bytes]) -> None:
    print(f"\nExtracting {len(pages)} pages")
    rounds = [{name: milliseconds_a_page(read, pages) for name, read in READERS.items()} for _ in range(ROUNDS)]
    best = {name: min(times[name] for times in rounds) for name in READERS}
    for name, least in best.items():
        ratio = best["trafilatura"] / least
        print(f"{name}: {least:.1f} ms a page, {ratio:.1f} times as fast (first round {rounds[0][name]:.1f} ms)")
