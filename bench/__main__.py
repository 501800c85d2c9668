"""Times every page, API route and command, the site under load, and the peers. See docs/benchmarks.md."""

import argparse
import os
import subprocess
import sys
import tempfile
from pathlib import Path

from bench.texts import queries_from, read_texts, sentences_of
from shisui.cli.installation import open_installation

PARTS = ("pages", "commands", "load", "peers")
SIZES = ("demo", "large")


def options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m bench", description=__doc__)
    parser.add_argument("--parts", nargs="+", choices=PARTS, default=PARTS)
    parser.add_argument("--on", nargs="+", choices=SIZES, default=SIZES, help="which installations")
    parser.add_argument("--only", default="", help="a regular expression for the routes and commands to time")
    parser.add_argument("--large", type=Path, default=Path(".venv/bench-large"), help="its folder, filled on first use")
    parser.add_argument("--scale", type=float, default=1, help="the share of the full size to fill it with")
    parser.add_argument("--texts", type=Path, help="JSON Lines with title and text, in place of the demo's articles")
    parser.add_argument("--rate", type=int, default=100, help="requests a second in the load test")
    parser.add_argument("--seconds", type=int, default=20, help="the length of the load test")
    parser.add_argument("--opensearch", help="the address of a running OpenSearch, to race against")
    parser.add_argument("--pandas", default=sys.executable, help="a Python that has pandas")
    parser.add_argument("--readings", type=int, default=2_000_000, help="how many to import in the race with pandas")
    parser.add_argument("--html", type=Path, help="a folder of pages for the race with trafilatura")
    parser.add_argument("--in", dest="job", help=argparse.SUPPRESS)
    return parser.parse_args()


def time_installation(size: str, chosen: argparse.Namespace, scratch: Path) -> bool:
    from bench import commands, load, pages
    from bench.filling.installation import SAMPLES, fill

    texts, title = read_texts(chosen.texts), "the demo" if size == "demo" else "the large installation"
    if not SAMPLES.exists():
        print(f"Filling {title}", flush=True)
        fill(texts, chosen.scale if size == "large" else None)
    queries = queries_from(texts, 1000)
    parts = {
        "pages": lambda: pages.measure(title, queries, chosen.only),
        "commands": lambda: commands.measure(title, texts, scratch, chosen.only, is_large=size == "large"),
        "load": lambda: load.measure(title, queries, sentences_of(texts), chosen.rate, chosen.seconds),
    }
    return all([measure() for name, measure in parts.items() if name in chosen.parts])  # noqa: C419 - all must run


def do(job: str, chosen: argparse.Namespace) -> bool:
    with tempfile.TemporaryDirectory(prefix="shisui-bench-") as scratch:
        folder = chosen.large.resolve() if job == "large" else Path(scratch, "data")
        # The fillers write SQLite's SQL, and must never reach the services of a real installation.
        for name in [name for name in os.environ if name.startswith("SHISUI_")]:
            del os.environ[name]
        os.environ["SHISUI_DATA"] = str(folder)
        open_installation()
        if job in SIZES:
            return time_installation(job, chosen, Path(scratch))
        from bench.peers.racing import race

        race(chosen, Path(scratch))
        return True


def main() -> None:
    chosen = options()
    if chosen.job:
        sys.exit(not do(chosen.job, chosen))
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # as `shisui serve` does
    # A process each, as Django opens one installation.
    jobs = [*(chosen.on if set(chosen.parts) - {"peers"} else ()), *({"peers"} & set(chosen.parts))]
    sys.exit(max(abs(subprocess.call([sys.executable, "-m", "bench", *sys.argv[1:], "--in", job])) for job in jobs))


if __name__ == "__main__":
    main()
