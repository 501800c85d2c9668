"""nDCG@10 and CPU time of each search mode: `python -m bench.semantic SCRATCH_FOLDER CORPUS.jsonl QUERIES.jsonl`.

A query has `text` and `relevant` (grades by document id). The first, third and so on are for tuning; the rest report.
"""

import json
import math
import os
import subprocess
import sys
import time
from collections.abc import Iterable
from pathlib import Path
from statistics import fmean, median


def gain(grades: Iterable[int]) -> float:
    return sum(grade / math.log2(rank + 2) for rank, grade in enumerate(grades))


def main(scratch: str, corpus: str, queries: str) -> None:
    os.environ["SHISUI_DATA"] = scratch
    from shisui.site.startup import open_installation

    open_installation()
    from shisui.apps.search.searching import Search
    from shisui.apps.semantic.updating import rebuild

    subprocess.run([sys.executable, "-m", "shisui", "import", "documents", corpus, "--keep-all"], check=True)
    start = time.process_time()
    rebuild()
    print(f"built in {time.process_time() - start:.1f} s")
    asked = [json.loads(line) for line in Path(queries).read_text(encoding="utf-8").splitlines()]
    for mode in ("keyword", "semantic", "default"):
        scores, seconds = [], []
        for query in asked:
            start = time.process_time()
            hits = Search(query["text"], mode=mode).results(10).hits
            seconds.append(time.process_time() - start)
            ideal = sorted(query["relevant"].values(), reverse=True)[:10]
            scores.append(gain(query["relevant"].get(hit.document.key, 0) for hit in hits) / gain(ideal))
        halves = f"tuning {fmean(scores[::2]):.3f}, held out {fmean(scores[1::2]):.3f}, all {fmean(scores):.3f}"
        print(f"{mode}: {halves}; median {median(seconds) * 1000:.1f} ms")


if __name__ == "__main__":
    main(*sys.argv[1:])
