"""How a source is doing, in words that its reader may see."""

from typing import NamedTuple

from django.utils.translation import gettext as _

from shisui.apps.accounts.models import User
from shisui.apps.sensors.mapping.sources import has_layout, may_change
from shisui.apps.sensors.models import DataSource
from shisui.apps.sources.explaining import explain


class State(NamedTuple):
    label: str
    level: str = ""  # a class of the site's tags and notices
    detail: str = ""


def state_of(source: DataSource, person: User, *, has_doubts: bool) -> State:
    if source.paused:
        return State(_("Paused"), "warning")
    if source.fault:
        # The cause may name a server's path or a database's address.
        is_open = may_change(person, source.kind)
        detail = explain(source.fault) if is_open else _("It cannot be read. An administrator can see why.")
        return State(_("Reading fails"), "error", detail)
    if source.layout is None and has_layout(source):
        return State(_("Awaiting a mapping"), "warning")
    if has_doubts:
        return State(_("Units to confirm"), "warning")
    return State(_("Working") if source.read_at else _("No readings yet"))
