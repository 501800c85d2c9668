import re
import tomllib
from typing import Any

from shisui.engine.text.decoding import decode_file

# tomllib needs memory by the square of a key's parts: 200 kB of `a.a.a` would take 40 GB.
_DEEP_KEY = re.compile(r"""(?:\.[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+){32}""")


def parse_toml(content: bytes) -> dict[str, Any]:
    """Raises `ValueError` with the cause."""
    text = decode_file(content)
    try:
        if _DEEP_KEY.search(text):
            raise RecursionError
        return tomllib.loads(text)
    except RecursionError:
        raise ValueError("it is nested too deeply") from None
