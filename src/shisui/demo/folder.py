import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory


@contextmanager
def demo_folder() -> Iterator[None]:
    """Point this process and its children at a fresh data folder, so that sample data never meets real data."""
    with TemporaryDirectory(prefix="shisui-demo-", ignore_cleanup_errors=True) as folder:
        Path(folder, "sample-data").touch()  # makes every page say so
        os.environ["SHISUI_DATA"] = folder
        for name in ("SHISUI_URL", "SHISUI_DATABASE_URL", "SHISUI_REDIS_URL", "SHISUI_OPENSEARCH_URL"):
            os.environ.pop(name, None)
        yield
