"""Each peer that is there."""

import subprocess
from argparse import Namespace
from importlib.util import find_spec
from pathlib import Path

from bench.endless_sites import EndlessSites
from bench.peers import search, sensor_import
from bench.texts import read_texts, sentences_of
from bench.timing import print_left_out


def race(chosen: Namespace, scratch: Path) -> None:
    texts, missing = read_texts(chosen.texts), {}
    if find_spec("trafilatura"):
        from bench.peers import extraction

        if chosen.html:
            extraction.compare([path.read_bytes() for path in sorted(chosen.html.glob("*.html"))])
        else:
            sites = EndlessSites(sentences_of(texts))
            extraction.compare([sites.page("", number) for number in range(50)])
    else:
        missing["trafilatura"] = "it is not installed"
    if subprocess.run([chosen.pandas, "-c", "import pandas"], capture_output=True).returncode == 0:
        sensor_import.compare(scratch, chosen.pandas, chosen.readings)
    else:
        missing["pandas"] = "it is not installed; --pandas names a Python that has it"
    if chosen.opensearch:
        search.compare(chosen.opensearch, texts)
    else:
        missing["OpenSearch"] = "--opensearch names none"
    print_left_out(missing)
