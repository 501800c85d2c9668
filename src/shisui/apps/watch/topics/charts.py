from django.utils.safestring import SafeString, mark_safe

from shisui.apps.watch.topics.figures import Day
from shisui.apps.watch.topics.spikes import Spike
from shisui.engine.plotting import STROKES, Plot, value_labels

_SPIKE_COLOUR = "#a82a1c"
_LEAST_TOP = 5  # below it, the scale would show fractions of a report


def volume_chart(days: list[Day], spikes: list[Spike]) -> SafeString:
    """All hits, then incidents, in the first two strokes."""
    first, last = days[0].date.toordinal(), days[-1].date.toordinal()
    dates = {day.date.toordinal(): f"{day.date:%m-%d}" for day in days[:: -max(len(days) // 3, 1)]}
    plot = Plot((first, last), dates, value_labels(0, max(_LEAST_TOP, *(day.hits for day in days))))
    plot.line([[(day.date.toordinal(), day.hits) for day in days]], *STROKES[0])
    plot.line([[(day.date.toordinal(), day.incidents) for day in days]], *STROKES[1])
    plot.dots([(spike.date.toordinal(), spike.count) for spike in spikes], _SPIKE_COLOUR, 4)
    return mark_safe(plot.svg())
