"""One member's recommendations, for the page and the API alike."""

from dataclasses import dataclass, field

from shisui.apps.accounts.models import User
from shisui.apps.catalog.models import Document
from shisui.apps.feed.articles import articles_for
from shisui.apps.feed.cautions import Caution, warnings_for
from shisui.apps.feed.interests import Interests, Pick
from shisui.apps.feed.listings import listings_for
from shisui.apps.feed.prices import prices_for
from shisui.apps.market.models import Listing
from shisui.apps.prices.figures import Latest, Per


@dataclass(frozen=True)
class Feed:
    is_on: bool
    warnings: list[Pick[Caution]] = field(default_factory=list)
    prices: list[Pick[Latest]] = field(default_factory=list)
    listings: list[Pick[Listing]] = field(default_factory=list)
    articles: list[Pick[Document]] = field(default_factory=list)


def feed_for(person: User, per: Per = Per.KILOGRAM) -> Feed:
    """Staff too are offered only what is public."""
    if not person.wants_recommendations:
        return Feed(is_on=False)
    interests = Interests.of(person)
    return Feed(
        is_on=True,
        warnings=warnings_for(interests),
        prices=prices_for(interests, per),
        listings=listings_for(person, interests),
        articles=articles_for(interests),
    )
