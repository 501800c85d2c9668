from shisui.engine.index.query import parse_query, without_operators
from shisui.engine.lexicon.loading import built_in

SEEDS = [
    '小麦 赤霉病怎么治 "吡虫啉 10%" -玉米',
    "site:example.com -site:http://a.example.com/b 豬價",
    "“土豆” H5N1 -“禽 流感”",
]


def check(text):
    query = parse_query(text, built_in())
    for word in (*query.spellings, *query.phrases, *query.excluded, *query.sites, *query.runs, *query.highlights):
        assert word.strip()
        word.encode()
    assert not (query.is_blank and (query.terms or query.phrases))
    without_operators(text)
