"""The search API in keyword mode against OpenSearch's cjk analyzer: by HTTP, with highlights, taking turns."""

import json
import os
from functools import partial
from itertools import islice
from urllib.parse import quote, urlsplit

from bench.filling.documents import import_texts
from bench.servers import Client, serving
from bench.texts import Text, queries_from
from bench.timing import Timing, print_table
from shisui.apps.semantic.updating import catch_up

QUERIES = 1000  # the first half only warm the servers up
INDEX = f"/shisui-bench-{os.getpid()}"


def fill_peer(peer: Client, texts: list[Text]) -> None:
    field = {"type": "text", "analyzer": "cjk"}
    mappings = {"properties": {"title": field, "text": field}}
    peer.call("PUT", INDEX, {"settings": {"number_of_replicas": 0}, "mappings": mappings})
    lines = ('{"index":{}}\n' + json.dumps(text) + "\n" for text in texts)
    while batch := "".join(islice(lines, 2000)):
        peer.call("POST", f"{INDEX}/_bulk", batch.encode())
    peer.call("POST", f"{INDEX}/_refresh")


def ask_peer(peer: Client, query: str) -> bytes:
    request = {
        "query": {"multi_match": {"query": query, "fields": ["title", "text"]}},
        "highlight": {"fields": {"title": {}, "text": {"number_of_fragments": 1, "fragment_size": 110}}},
        "_source": ["title"],
    }
    return peer.call("POST", f"{INDEX}/_search", request)


def ask_shisui(ours: Client, query: str) -> bytes:
    return ours.call("GET", f"/api/search?mode=keyword&q={quote(query)}")


def compare(url: str, texts: list[Text]) -> None:
    import_texts(texts)
    catch_up()  # or the worker would be at it during the race
    peer, queries = Client(urlsplit(url).netloc), queries_from(texts, QUERIES)
    fill_peer(peer, texts)
    try:
        with serving() as (address, _):
            runners = [partial(ask_shisui, Client(address)), partial(ask_peer, peer)]
            for half in (queries[::2], queries[1::2]):
                ours, theirs = timings = Timing("Shisui"), Timing("OpenSearch")
                for query in half:
                    for timing, ask in zip(timings, runners, strict=True):
                        timing.add(partial(ask, query))
    finally:
        peer.call("DELETE", INDEX)
    ours.cpus = theirs.cpus = []  # they are the client's
    print_table(f"Searching {len(texts):,} documents", timings)
    print(f"Our median is {ours.median / theirs.median:.2f} of OpenSearch's")
