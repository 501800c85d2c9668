"""Fuzzes one parser with atheris: `python -m fuzz.run NAME [CPU_SECONDS]`.

A module of `fuzz/parsers` has `SEEDS` and `check(text)`, which may raise only `InputError`.
"""

import importlib
import os
import re
import sys
import time
import traceback
from pathlib import Path

import atheris

from shisui.engine.errors import InputError

KEPT = Path(".venv/fuzzed")  # the inputs that reached new code, from which the next run goes on
MOST_CPU_SECONDS_AN_INPUT = 2
# Digits that `int` refuses, letters that change when their case does, and numbers at the ends of their types.
ODD = [*"\0\n\r\t\u2028\u200b\ufeff²①٣９ſİıKß﷽𠮷", "9" * 20, "1e999", "1e-999", "nan", "0000", "9999", "-0"]


class Trial:
    """Goes on after a finding, and shows the first input that fails at each place."""

    def __init__(self, name, check, cpu_seconds):
        self.name, self.check, self.executions, self.findings = name, check, 0, set()
        self.end = time.process_time() + cpu_seconds

    def __call__(self, content):
        text, started = content.decode(errors="ignore"), time.process_time()
        try:
            self.check(text)
        except InputError as error:
            str(error)  # which fills in its template
        except BaseException as error:  # a panic in Rust is no Exception
            self.found(str(traceback.extract_tb(error.__traceback__)[-1]), text, traceback.format_exc(-3))
        self.executions += 1
        if time.process_time() - started > MOST_CPU_SECONDS_AN_INPUT:
            self.found("slow", text, "Too slow")
        if time.process_time() > self.end:
            print(f"{self.name}: {self.executions:,} executions, {len(self.findings)} findings", flush=True)
            os._exit(bool(self.findings))  # libFuzzer never returns

    def found(self, place, text, report):
        if place not in self.findings:
            self.findings.add(place)
            print(f"{self.name}: {text!r}\n{report}", flush=True)


def fuzz(name, cpu_seconds="25"):
    with atheris.instrument_imports(include=["shisui"]):
        harness = importlib.import_module(f"fuzz.parsers.{name}")
        corpus = KEPT / name
        corpus.mkdir(parents=True, exist_ok=True)
        for number, seed in enumerate(harness.SEEDS):
            harness.check(seed)  # also loads what is imported late
            (corpus / f"seed-{number}").write_text(seed, encoding="utf-8")
    words = corpus.with_suffix(".words")
    words.write_text("".join(f'"{_escaped(word)}"\n' for word in _words(harness.SEEDS)))
    options = [f"-dict={words}", "-max_len=2000", "-timeout=120", "-verbosity=0", f"-artifact_prefix={corpus}-"]
    atheris.Setup([name, str(corpus), *options], Trial(name, harness.check, float(cpu_seconds)))
    atheris.Fuzz()


def _words(seeds):
    """Changing single bytes would seldom make a Chinese word."""
    return sorted({*ODD, *re.findall(r"</?\w{1,9}>|[a-zA-Z]{2,12}|[^\0-\x7f]{1,2}", " ".join(seeds))})


def _escaped(word):
    return "".join(f"\\x{byte:02x}" for byte in word.encode())


if __name__ == "__main__":
    fuzz(*sys.argv[1:])
