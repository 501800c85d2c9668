from ninja import Field
from ninja.pagination import PageNumberPagination

LAST_PAGE = 1_000_000_000  # far beyond it, the offset would not fit a database's integer


class ApiPages(PageNumberPagination):
    class Input(PageNumberPagination.Input):
        page: int = Field(1, ge=1, le=LAST_PAGE)
