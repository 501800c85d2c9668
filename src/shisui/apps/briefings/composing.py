"""The quick half of a briefing: reading the chosen rows as they stand now."""

from django.utils import timezone
from django.utils.translation import gettext as _

from shisui.apps.briefings.content import Block, Content, Paragraph
from shisui.apps.briefings.models import Briefing
from shisui.apps.briefings.sections import articles, collection, events
from shisui.apps.briefings.sections.prices import Prices


def compose(briefing: Briefing, *, internal: bool = False) -> Content:
    """Only for a supervisor may it be `internal`. Any other edition holds nothing that is not public."""
    period, prices = briefing.period, Prices.of(briefing)
    blocks: list[Block] = []
    if briefing.is_partial:
        blocks.append(Paragraph(_("This was made before its period ended, so it is incomplete."), "alert"))
    blocks += [
        *prices.section(),
        *articles.section(briefing),
        *events.section(period, internal),
        *collection.section(briefing),
        *prices.appendix(),
    ]
    made = _("Made at %(time)s") % {"time": f"{timezone.localtime(briefing.made_at):%Y-%m-%d %H:%M}"}
    marking = _("Internal: holds unreleased events. For supervisors only.") if internal else ""
    return Content(period.title, f"{period.dates} · {made}", marking, blocks)
