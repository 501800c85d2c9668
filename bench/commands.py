"""Times every command of the Typer app, from start to exit."""

import json
import re
import subprocess
import time
from collections.abc import Iterator
from contextlib import ExitStack
from functools import partial
from pathlib import Path

import typer.main

from bench.endless_sites import EndlessSites
from bench.filling.installation import pause_everything
from bench.servers import serving
from bench.texts import Text, sentences_of
from bench.timing import SHISUI, Timing, print_left_out, print_table, run
from shisui.apps.sensors.models import Point
from shisui.cli.main import app
from shisui.site.heartbeats import live_workers

RUNS, SECONDS = 10, 1
# {name} stands for a file or value that `_inputs` makes. A command that is not here is run with no arguments.
ARGUMENTS = {
    "collect": "{site} --max-pages 20 --delay 0 --keep-all",
    "search": "玉米价格",
    "extract": "{page}",
    "classify": "{document}",
    "import documents": "{document}",
    "import prices": "{prices}",
    "import sources": "{sources} --dry-run",
    "export prices": "--product 番茄 --region 示例市场7",
    "sensors import": "{readings} --point {point}",
    "sensors prune": "--dry-run",
    "sensors export": "--point {point} --rows day",
    "sensors read": "{readings}",
    "sensors mapping export": "--point {point} --source 示例网关",
    "sensors mapping import": "{mapping} --point {point} --source 示例网关",
    "backup": "{scratch}/backup.tar.zst --replace",
}
LEFT_OUT = {
    "password": "it asks a person to type",
    "train": "its time is that of the examples; `python -m bench.classification` trains on a file of them",
    "model use": "it needs a trained model",
    "worker": "it runs until it is stopped, and `serve` starts one",
    "move": "it needs PostgreSQL, and an installation to give up",
    "restore": "it needs an empty folder",
}
WHOLE_JOBS = ("reindex", "reprocess", "rejudge", "export documents", "backup")
SERVERS = ("serve", "demo")


def measure(title: str, texts: list[Text], scratch: Path, only: str, is_large: bool) -> bool:
    """Says whether every command succeeded."""
    inputs, left_out, timings, failed = _inputs(texts, scratch), dict(LEFT_OUT), [], []
    if is_large:
        left_out |= dict.fromkeys(WHOLE_JOBS, "it goes through every document, for minutes") | {
            "demo": "it has its own"
        }
    names = [name for name in ("--help", *_names(typer.main.get_command(app))) if re.search(only, name)]
    for name in (name for name in names if name not in left_out):
        arguments = [each.format(**inputs) for each in ARGUMENTS.get(name, "").split()]
        try:
            timings.append(_until_it_answers(name) if name in SERVERS else _to_the_end(name, arguments))
        except RuntimeError as error:
            failed.append(error)
        finally:
            pause_everything()
    print_table(f"Commands on {title}", timings)
    print_left_out({name: reason for name, reason in left_out.items() if name in names})
    for error in failed:
        print(f"FAILED: {error}")
    return not failed


def _to_the_end(name: str, arguments: list[str]) -> Timing:
    with ExitStack() as stack:
        if name == "doctor":  # which finds fault with an installation that has no worker
            stack.enter_context(serving())
            while not live_workers():
                time.sleep(0.1)
        return Timing(name).repeat(partial(run, SHISUI, *name.split(), *arguments), RUNS, SECONDS, at_least=1)


def _until_it_answers(name: str) -> Timing:
    timing = Timing(name, note="(until it answers)")
    with ExitStack() as stack:
        timing.add(lambda: stack.enter_context(serving(name)))
    timing.cpus.clear()  # it had not ended
    return timing


def _names(group: object, prefix: str = "") -> Iterator[str]:
    for name, command in group.commands.items():
        yield from _names(command, f"{prefix}{name} ") if hasattr(command, "commands") else [prefix + name]


def _inputs(texts: list[Text], scratch: Path) -> dict[str, object]:
    sites, point = EndlessSites(sentences_of(texts)), Point.objects.get(code="370783020001000001").code
    mapping = subprocess.check_output([SHISUI, *f"sensors mapping export --point {point} --source 示例网关".split()])
    files = {
        "page.html": sites.page("", 1).decode(),
        "document.jsonl": json.dumps({"id": "sample", **texts[0]}),
        "prices.csv": "日期,品名,市场,平均价,单位\n2026-03-01,黄瓜,示例批发市场,2.5,元/斤\n",
        "sources.toml": f'[[source]]\nurl = "{sites.homes[1]}"\n',
        "readings.csv": "时间,温度(℃)\n" + "".join(f"2026-03-01 08:{minute:02},21.5\n" for minute in range(60)),
        "mapping.toml": mapping.decode(),
    }
    for name, text in files.items():
        (scratch / name).write_text(text, encoding="utf-8")
    return {Path(name).stem: scratch / name for name in files} | {
        "scratch": scratch,
        "site": sites.homes[0],
        "point": point,
    }
