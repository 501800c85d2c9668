from urllib.parse import urlencode

from django import template

from shisui.apps.search.searching import Search
from shisui.apps.subscriptions.searches import terms_in

register = template.Library()


@register.simple_tag
def followed(search: Search | None = None, commodity: str | None = None) -> str:
    """The query string of a search, as corrected, or of a class."""
    return urlencode(terms_in({"q": search.meant, **search.chosen} if search else {"commodity": commodity}))
