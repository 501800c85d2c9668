"""Times the personal page and briefings in a filled installation: `python bench/feed_and_briefings.py SCRATCH_COPY`.

It adds an account and briefings to the folder. Times are medians of whole requests, templates included.
"""

import os
import statistics
import sys
import time
from collections.abc import Callable
from functools import partial

RUNS = 5
MANY = "生猪 玉米 蛋鸡 大白菜 大葱 番茄 猪肉 小麦 草鱼 苹果 奶牛 尿素"


def report(name: str, action: Callable[[], object], runs: int = RUNS) -> None:
    times = []
    for _ in range(runs):
        wall, cpu = time.perf_counter(), time.process_time()
        action()
        times.append((time.perf_counter() - wall, time.process_time() - cpu))
    wall, cpu = (1000 * statistics.median(column) for column in zip(*times, strict=True))
    print(f"{name:<44}{wall:8.0f} ms{cpu:8.0f} ms of CPU", flush=True)


def main() -> None:
    os.environ["SHISUI_DATA"] = sys.argv[1]
    from shisui.site.startup import open_installation

    open_installation()
    from django.test import Client
    from django.utils import timezone

    from shisui.apps.accounts.models import User
    from shisui.apps.briefings.making import make
    from shisui.apps.briefings.periods import Period, Span
    from shisui.apps.catalog.visibility import public_documents
    from shisui.apps.feed import history
    from shisui.apps.feed.models import Act

    person, _ = User.objects.get_or_create(username="sample-bench-reader", role="administrator")
    client = Client(headers={"host": "127.0.0.1"})
    client.force_login(person, "django.contrib.auth.backends.ModelBackend")

    def open_page(path: str) -> None:
        if (status := client.get(path).status_code) != 200:
            sys.exit(f"{path} answered {status}")

    def time_feed(name: str, **stated: object) -> None:
        client.post("/for-you/interests/", {"wants_recommendations": "on", **stated})
        report(f"personal page, {name}", partial(open_page, "/for-you/"))

    history.erase(person, saved_too=True)
    time_feed("nothing stated")
    time_feed("two products", products="养猪 苞米", region="山东寿光")
    for number in list(public_documents().order_by("-listed_at").values_list("pk", flat=True)[:200]):
        history.note(person.pk, number, Act.READ, timezone.now())
        history.save(person, number)
    time_feed("two products, 400 traces", products="养猪 苞米", region="山东寿光")
    report("the same through the API", partial(open_page, "/api/recommendations"))
    time_feed("12 products, 3 classes, traces", products=f"{MANY} 粮食 水产 花卉", region="山东寿光")
    report("saved articles", partial(open_page, "/for-you/saved/"))
    for span in Span.values:
        period = Period.now(span)
        report(f"making a {span}'s briefing", partial(make, period), runs=1)
        path = make(period).get_absolute_url()
        report("  opening it", partial(open_page, path))
        report("  its Word file", partial(open_page, f"{path}word/"))


if __name__ == "__main__":
    main()
