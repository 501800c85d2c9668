from pathlib import Path
from tempfile import NamedTemporaryFile

from fuzz.parsers.sensor_messages import check_batch
from shisui.engine.readings.layouts.proposing import propose
from shisui.engine.readings.layouts.reading import read_batches

SEEDS = [
    '示例记录仪\n时间,温度(℃),"湿度"\n2026-03-05 08:00,25.5,60\n2026-03-05 09:00,--,61%\n',
    "Date;Time;T\n;;°C\n25.03.2026;08:00;25,5\n25.03.2026;09:00;1.026,5\n",
    "年 月 日 时 名称 数值 单位\n2026 3 5 8 温度 25.5 ℃\n2026 3 5 9 湿度 60 %\n",
    '{"rows":[{"ts":1772670600,"v":{"t":25.5}},{"ts":1772670660,"v":{"t":26}}]}',
    '<log><r time="2026-03-05T08:00:00Z"><t>25.5</t></r><r time="2026-03-05T09:00:00Z"><t>26</t></r></log>',
]


def check(text):
    with NamedTemporaryFile() as file:
        path = Path(file.name)
        path.write_bytes(text.encode())
        for batch, _ in read_batches(path, propose(path).layout):
            check_batch(batch)
