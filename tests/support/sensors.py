from shisui.apps.sensors.models import Binding, Channel, DataSource, Point, Site
from tests.support.people import person


def point(owner=None, name="1号测点", site="1号鸡舍", kind="house"):
    """The same arguments give the same point. `owner` is a member of an enterprise."""
    enterprise = (owner or person("enterprise")).organisation
    site, _ = Site.objects.get_or_create(enterprise=enterprise, name=site, defaults={"kind": kind})
    code = f"110108020001{Point.objects.count() + 1:06}"
    return Point.objects.get_or_create(site=site, name=name, defaults={"code": code})[0]


def channel(at=None, name="温度", quantity="air_temperature", low=-40, high=80):
    return Channel.objects.create(point=at or point(), name=name, quantity=quantity, low=low, high=high)


def source(at=None, kind="upload", **fields):
    return DataSource.objects.create(point=at or point(), kind=kind, **{"name": "示例数据源", **fields})


def binding(to=None, key="T", of=None, **fields):
    to = to or channel()
    return Binding.objects.create(source=of or source(to.point), key=key, channel=to, **fields)
