"""The site's name, logo and filing numbers: one file in the data folder, so that a page needs no query for them."""

import json
import re
from dataclasses import asdict, dataclass
from functools import cached_property, lru_cache
from pathlib import Path
from uuid import uuid4
from zlib import crc32

from django.conf import settings
from django.templatetags.static import static
from django.urls import reverse
from django.utils.translation import gettext as _

BRANDING_FILE = "branding.json"


@dataclass(frozen=True)
class Branding:
    name: str = ""
    operator: str = ""
    icp_number: str = ""
    police_number: str = ""
    logo: str = ""  # a JPEG in Base64

    @property
    def site_name(self) -> str:
        return self.name or _("Shisui")

    @cached_property
    def logo_url(self) -> str:
        return f"{reverse('logo')}?v={crc32(self.logo.encode())}" if self.logo else static("site/icon.svg")

    @property
    def police_url(self) -> str:
        return "https://beian.mps.gov.cn/#/query/webSearch?code=" + re.sub(r"\D", "", self.police_number)


def branding() -> Branding:
    try:
        state = _path().stat()
        return _read(_path(), (state.st_ino, state.st_mtime_ns, state.st_size))
    except (OSError, ValueError, TypeError):  # none yet, or damaged: the page that mends it must still open
        return Branding()


def save(changed: Branding) -> None:
    draft = _path().with_suffix(f".{uuid4().hex}.tmp")
    try:
        draft.write_text(json.dumps(asdict(changed), ensure_ascii=False), encoding="utf-8")
        draft.replace(_path())
    finally:
        draft.unlink(missing_ok=True)


def public_link(path: str) -> str:
    """For readers outside the site. Empty while SHISUI_URL is not set."""
    return f"{settings.SITE_URL}{path}" if settings.SITE_URL and path else ""


def _path() -> Path:
    return Path(settings.DATA_DIR) / BRANDING_FILE


@lru_cache(maxsize=1)
def _read(path: Path, version: tuple[int, ...]) -> Branding:
    return Branding(**json.loads(path.read_bytes()))
