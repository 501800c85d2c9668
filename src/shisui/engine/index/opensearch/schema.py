"""How the fields lie in OpenSearch. Texts arrive folded, so its built-in tokenizers are enough."""

from typing import Any

from shisui.engine.index.fields import PARTS, terms_of
from shisui.engine.index.records import Entry

MAX_DEPTH = 100_000
_KEYWORD = {"type": "keyword", "ignore_above": 2000}  # Lucene would refuse the document for a huge term


def definition(shards: int) -> dict[str, Any]:
    settings = {
        "number_of_shards": shards,
        "auto_expand_replicas": "0-1",
        "refresh_interval": -1,  # the writer refreshes
        "max_result_window": MAX_DEPTH,
        "max_terms_count": 1_000_000,
        "max_regex_length": 10_000,
        "analysis": {
            "tokenizer": {"pairs": {"type": "ngram", "min_gram": 2, "max_gram": 2}},
            "analyzer": {"pairs": {"tokenizer": "pairs"}},
        },
    }
    fields = {"id": {"type": "long"}, "time": {"type": "long"}, "ages": {"type": "boolean", "index": False}}
    fields |= dict.fromkeys(("sample", "aliases", "labels", "lead_words"), _KEYWORD)
    fields["opening_pairs"] = _text("pairs", "freqs")
    for part in PARTS:
        fields[f"{part}_words"] = _text("whitespace", "freqs")
        fields[f"{part}_pairs"] = _text("pairs", "freqs")
        fields[f"{part}_characters"] = _text("whitespace", "positions")
    # The database has the texts, so they are not stored again.
    return {
        "settings": settings,
        "mappings": {"dynamic": "strict", "_source": {"enabled": False}, "properties": fields},
    }


def document(entry: Entry) -> dict[str, Any]:
    terms = terms_of(entry)
    terms["lead_words"] = terms["lead_words"][0].split()  # only keywords can be listed by their beginning
    return {"id": entry.id, "time": entry.time, "ages": entry.ages, **terms}


def _text(analyzer: str, detail: str) -> dict[str, str]:
    return {"type": "text", "analyzer": analyzer, "index_options": detail}
