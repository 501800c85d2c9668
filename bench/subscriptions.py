"""Times matching and sending: `python -m bench.subscriptions EMPTY_FOLDER TEXTS.jsonl[.gz] [COUNT]`.

COUNT subscriptions, five to a person, meet COUNT new documents. Their words are drawn from the texts, so common words
are commonly followed. Every other person has an e-mail channel; sending ends at the outbox's rows.
"""

import gzip
import json
import os
import random
import sys
import time
from itertools import islice

A_PERSON = 5
SITES = 40


def read_texts(path: str, count: int) -> list[dict]:
    with (gzip.open if path.endswith(".gz") else open)(path, "rt", encoding="utf-8") as file:
        return [json.loads(line) for line in islice(file, count)]


def searches(texts: list[dict], chance: random.Random):
    from shisui.engine.lexicon.classes import Commodity
    from shisui.engine.lexicon.loading import current
    from shisui.engine.text.folding import fold
    from shisui.engine.text.segmenting import words

    while True:
        text = fold(chance.choice(texts)["text"][:600])
        found = [word for word in words(text) if len(word) > 1] or ["玉米"]
        a, b, c = chance.choices(found, k=3)
        at = chance.randrange(len(found))
        name = chance.choice([each.name for each in current().find(text)] or [chance.choice(current().entries).name])
        commodity = chance.choice(list(Commodity)).value
        yield chance.choice(
            [
                {"q": a},
                {"q": name},
                {"q": f"{a} {b}"},
                {"q": f"{name} {a}"},
                {"q": f"最近{a}{b}的{c}怎么样"},
                {"q": f'"{"".join(found[at : at + 2])}"'},
                {"q": f"{a} -{b}"},
                {"q": f"{a} site:s{chance.randrange(SITES)}.example.org"},
                {"q": a, "commodity": commodity},
                {"commodity": commodity},
            ]
        )


def subscribe(texts: list[dict], count: int) -> None:
    from django.conf import settings

    from shisui.apps.accounts.models import User
    from shisui.apps.notify.models import Channel, Destination
    from shisui.apps.subscriptions.models import Subscription
    from shisui.apps.subscriptions.searches import name_of

    settings.SITE_URL = "https://example.org"
    people = User.objects.bulk_create(User(username=f"sample-{n}", role="member") for n in range(count // A_PERSON))
    boxes = Destination.objects.bulk_create(
        Destination(kind="email", address=f"{each}@example.org") for each in people[::2]
    )
    Channel.objects.bulk_create(
        Channel(owner=owner, destination=box, topics=["subscriptions"], is_confirmed=True)
        for owner, box in zip(people[::2], boxes, strict=True)
    )
    Subscription.objects.bulk_create(
        Subscription(
            owner=people[n // A_PERSON], kind="search", terms=terms, digest=n, name=name_of(terms), rhythm="at_once"
        )
        for n, terms in enumerate(islice(searches(texts, random.Random(1)), count))
    )


def collect(texts: list[dict]) -> None:
    from django.utils import timezone

    from shisui.apps.catalog.drafts import draft
    from shisui.apps.catalog.storing import Arrival, store
    from shisui.apps.sources.models import Source
    from shisui.engine.extract.article import Article

    sources = [Source.objects.create(url=f"https://s{n}.example.org/", keep_all=True) for n in range(SITES)]
    for start in range(0, len(texts), 200):
        arrivals = []
        for n, each in enumerate(texts[start : start + 200], start):
            source, article = sources[n % SITES], Article(each.get("title"), each["text"], timezone.now(), None, None)
            arrivals.append(Arrival(source, draft(str(n), f"{source.url}{n}", article)))
        store(arrivals)


def timed(name: str, work) -> None:
    wall, cpu = time.perf_counter(), time.process_time()
    work()
    print(f"{name}: {time.perf_counter() - wall:.2f} s, CPU {time.process_time() - cpu:.2f} s", flush=True)


def main(path: str, count: int) -> None:
    from shisui.apps.catalog.visibility import public_copies
    from shisui.apps.notify.models import Delivery, Message
    from shisui.apps.subscriptions import matching, sending
    from shisui.apps.subscriptions.models import Find, Subscription

    texts = read_texts(path, count)
    subscribe(texts, count)
    collect(texts)
    distinct = len({str(terms) for terms in Subscription.objects.values_list("terms", flat=True)})
    print(f"{count} subscriptions, {distinct} distinct; {public_copies().count()} public documents", end=" ")
    print(f"of {sum(len(each['text']) for each in texts) // len(texts)} characters on average")
    timed("matching, with the matches stored", lambda: list(matching.batches()))
    print(sum(map(len, Find.objects.values_list("ids", flat=True))), "matches in", Find.objects.count(), "rows")
    timed("sending", lambda: list(sending.batches()))
    print(Message.objects.count(), "inbox messages,", Delivery.objects.count(), "queued for channels")
    timed("nothing new", lambda: [*matching.batches(), *sending.batches()])


if __name__ == "__main__":
    os.environ["SHISUI_DATA"] = sys.argv[1]
    from shisui.site.startup import open_installation

    open_installation()
    main(sys.argv[2], int(sys.argv[3]) if len(sys.argv) > 3 else 10_000)
