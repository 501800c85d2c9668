from shisui.apps.watch.models.events import Event
from shisui.apps.watch.models.hits import Hit
from shisui.apps.watch.models.topics import Topic

__all__ = ["Event", "Hit", "Topic"]
