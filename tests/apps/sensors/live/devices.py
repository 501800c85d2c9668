import time

from shisui.apps.sensors.connectors import connector_of
from shisui.apps.sensors.mapping.sources import accepts, save_options
from shisui.apps.sensors.models import Binding
from shisui.apps.sensors.storage.queries import readings
from tests.support.people import person


def stored(source, key, field="value"):
    bound = Binding.objects.filter(source=source, key=key).first()
    return [getattr(reading, field) for reading in readings(bound.channel_id, 0, 2**42)] if bound else []


def filled(source, role="administrator", **typed):
    """The source's form as a person would send it, applied and saved if it is valid."""
    form_class = connector_of(source.kind).form
    defaults = {name: field.initial for name, field in form_class.base_fields.items() if field.initial is not None}
    form = form_class(defaults | source.options | typed, person=person(role), source=source)
    if accepts(form):
        save_options(form)
    return form


def eventually(condition, seconds=30):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)
