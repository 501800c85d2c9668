"""The texts that documents, crawled pages and queries are made of."""

import random
import tomllib
from importlib.resources import files
from pathlib import Path

from shisui.demo.sites import SITE_FOLDERS
from shisui.engine.text.jsonlines import read_lines
from shisui.engine.text.segmenting import words

Text = dict[str, str]


def read_texts(path: Path | None) -> list[Text]:
    """Those of a JSON Lines file, or else the demo's articles."""
    if path:
        return [{"title": line.text("title"), "text": line.text("text")} for line in read_lines(path)]
    sites = (files("shisui.demo") / "samples" / folder / "site.toml" for folder in SITE_FOLDERS)
    articles = (article for site in sites for article in tomllib.loads(site.read_text("utf-8"))["article"])
    return [{"title": each["title"], "text": each["text"]} for each in articles if "text" in each]


def sentences_of(texts: list[Text]) -> list[str]:
    return [each.strip() + "。" for text in texts for each in text["text"].split("。") if 15 < len(each) < 90]


def queries_from(texts: list[Text], count: int) -> list[str]:
    """Two to four words of a sentence, and no two alike, so that no cache answers them."""
    chance, queries = random.Random(0), dict[str, None]()
    for _ in range(100 * count):
        cut = [word for word in words(chance.choice(chance.choice(texts)["text"].split("。"))) if len(word) > 1]
        if len(cut) >= 4:
            start = chance.randrange(len(cut) - 3)
            queries["".join(cut[start : start + chance.randint(2, 4)])] = None
        if len(queries) == count:
            break
    return list(queries)
