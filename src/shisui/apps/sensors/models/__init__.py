from shisui.apps.sensors.models.places import Channel, Point, Site
from shisui.apps.sensors.models.sources import Binding, DataSource, Import

__all__ = ["Binding", "Channel", "DataSource", "Import", "Point", "Site"]
