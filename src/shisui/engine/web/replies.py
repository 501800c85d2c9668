from dataclasses import dataclass, field
from enum import StrEnum

MAX_REPLY_BYTES = 10_000_000


class Failure(StrEnum):
    ROBOTS = "robots"
    ROBOTS_UNAVAILABLE = "robots_unavailable"
    PRIVATE_ADDRESS = "private_address"
    UNREACHABLE = "unreachable"
    TIMED_OUT = "timed_out"
    TOO_LARGE = "too_large"


class FetchError(Exception):
    def __init__(self, failure: Failure, detail: str = "") -> None:
        super().__init__(f"{failure.replace('_', ' ')}: {detail}".removesuffix(": "))
        self.failure = failure
        self.detail = detail


@dataclass(frozen=True, slots=True)
class Request:
    url: str
    headers: dict[str, str] = field(default_factory=dict)
    body: bytes | None = None  # makes it a POST
    proxy: str | None = None
    public_only: bool = False  # even if someone else who shares the client has named its host
    most_bytes: int = MAX_REPLY_BYTES


@dataclass(frozen=True, slots=True)
class Reply:
    url: str
    status: int
    content_type: str
    content: bytes
    redirect: str | None = None
    retry_after_seconds: float | None = None
    validator: str = ""  # its ETag, or else its Last-Modified, as the header line that asks whether it has changed

    @property
    def is_busy(self) -> bool:
        return self.status in (429, 503)

    @property
    def may_hold_text(self) -> bool:
        """Servers label pages, replies and attachments loosely, so only what plainly has no text is ruled out."""
        if self.content_type.startswith(("image/", "audio/", "video/", "font/", "text/css")):
            return False
        is_office_file = self.content.startswith((b"%PDF", b"PK", b"\xd0\xcf", b"\xff\xfe", b"\xfe\xff"))
        return is_office_file or b"\0" not in self.content[:200]
