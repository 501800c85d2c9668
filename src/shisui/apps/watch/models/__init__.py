from shisui.apps.watch.models.acting import Accused, Act, Match
from shisui.apps.watch.models.events import Event
from shisui.apps.watch.models.hits import Hit
from shisui.apps.watch.models.topics import Topic

__all__ = ["Accused", "Act", "Match", "Event", "Hit", "Topic"]
