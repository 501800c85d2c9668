"""The article, records, prices and listings of a page or a JSON reply."""

import math

from fuzz.parsers.dates import NOW
from shisui.engine.extract.reading import read_content

SEEDS = [
    "<title>示例市场价格</title><h1>示例市场2026年3月4日价格</h1><p>单位：元/斤<table><tr><th rowspan=2>品名"
    "<th colspan=2>价格<th>日期<tr><th>最低价<th>最高价<th><tr><td>白菜<td>0.8<td>1.2<td>03-04"
    "<tr><td>土豆<td>1.1<td>1.5<td>03-04<tr><td>黄瓜<td>2<td>3<td>03-04</table>",
    "<h1>生猪行情</h1><div>发布时间：2026-03-04 来源：示例网</div><p>3月4日，山东外三元生猪出栏价14.2-14.6元/公斤，"
    "较昨日上涨0.2元；玉米、小麦收购价分别为每吨2300元和2450元，上周鸡蛋批发价三块五一斤。</p>",
    "<title>供求信息</title><ul>"
    + "".join(
        f'<li><a href="/{n}.html">供应红富士苹果{n}吨</a><span>山东烟台</span><i>2026-03-0{n}</i>' for n in (1, 2, 3)
    ),
    'show({"data":{"list":[{"prodName":"白菜","avgPrice":"1.2","unitInfo":"斤","pubDate":"2026-03-04"},'
    '{"prodName":"土豆","avgPrice":1.5,"unitInfo":"斤","pubDate":1772582400000}]}})',
]


def check(text):
    reading = read_content(text.encode(), now=NOW, records=True)
    for quote in reading.quotes:
        numbers = [number for number in (quote.low, quote.average, quote.high) if number is not None]
        assert all(map(math.isfinite, numbers))
        if not quote.doubt:
            assert quote.product
            assert quote.unit
            assert (quote.date - NOW.date()).days <= 1
            assert 0 < numbers[0] <= numbers[-1]
    for stored in (reading.page.article.text, *(cell for record in reading.records for cell in record.cells)):
        assert b"\0" not in stored.encode()
