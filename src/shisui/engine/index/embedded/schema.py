"""How the fields lie in Tantivy."""

import tantivy

from shisui.engine.index.fields import PARTS, terms_of
from shisui.engine.index.records import Entry


def _schema() -> tantivy.Schema:
    builder = tantivy.SchemaBuilder()
    builder.add_unsigned_field("id", indexed=True, fast=True)
    builder.add_integer_field("time", fast=True)
    builder.add_boolean_field("ages", fast=True)
    builder.add_text_field("sample", tokenizer_name="raw", index_option="basic")
    builder.add_text_field("aliases", tokenizer_name="raw", index_option="basic")
    builder.add_text_field("labels", fast=True, tokenizer_name="raw", index_option="basic")
    builder.add_text_field("lead_words", tokenizer_name="whitespace", index_option="basic")
    builder.add_text_field("opening_pairs", tokenizer_name="pairs", index_option="freq")
    for part in PARTS:
        builder.add_text_field(f"{part}_words", tokenizer_name="whitespace", index_option="freq")
        builder.add_text_field(f"{part}_pairs", tokenizer_name="pairs", index_option="freq")
        builder.add_text_field(f"{part}_characters", tokenizer_name="whitespace", index_option="position")
    return builder.build()


SCHEMA = _schema()
PAIRS = tantivy.TextAnalyzerBuilder(tantivy.Tokenizer.ngram(2, 2)).build()


def document(entry: Entry) -> tantivy.Document:
    result = tantivy.Document()
    result.add_unsigned("id", entry.id)
    result.add_integer("time", entry.time)
    result.add_boolean("ages", entry.ages)
    for field, texts in terms_of(entry).items():
        for text in texts:
            result.add_text(field, text)
    return result
