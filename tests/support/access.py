"""A real Access file (.accdb) of sample data, written once with `AccessDatabase.create_new` of pyOpenVBA 6.5 (MIT).

鸡舍环境 has 48 hourly rows from 2026-03-01 00:00, in the columns 采集时间, 氨气(ppm) and 硫化氢(ppm).
Row i, from 0, holds 5 + i % 24 / 4 and 0.5 + i % 4 / 4. 设备 has two rows of 名称 and 量程, and no times.
"""

import gzip
import shutil
from pathlib import Path

import pytest


def access_file(folder: Path) -> Path:
    if not shutil.which("mdb-export"):
        pytest.skip("mdbtools is not installed")
    path = folder / "house.accdb"
    path.write_bytes(gzip.decompress((Path(__file__).parent / "samples" / "house.accdb.gz").read_bytes()))
    return path
