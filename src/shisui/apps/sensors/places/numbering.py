"""Codes for people who have not been given any. Each site is a network of its own."""

from django.db.models.functions import Substr
from django.utils.translation import gettext as _

from shisui.apps.sensors.models import Point, Site
from shisui.engine.errors import InputError
from shisui.engine.lexicon.regions import region_name, resolve_region
from shisui.engine.readings.codes import NETWORK_TYPES, PointCode, check_county

_LAST_NETWORK = 9999


def next_code(site: Site, county: str) -> str:
    check_county(county)
    kind = NETWORK_TYPES[site.kind]
    alike = Point.objects.filter(code__range=(f"{county}{kind}{'0' * 10}", f"{county}{kind}{'9' * 10}"))
    networks = alike.order_by().annotate(network=Substr("code", 9, 4)).values_list("network", flat=True).distinct()
    own = networks.filter(site=site).order_by("network").first()
    network = int(own) if own else _first_free(set(map(int, networks)))
    if network > _LAST_NETWORK:
        raise InputError(_("This county has no network number left. Type a code instead."))
    codes = alike.filter(code__startswith=f"{county}{kind}{network:04}").values_list("code", flat=True)
    return str(PointCode(county, kind, network, _first_free({int(code[12:]) for code in codes})))


def likely_county(site: Site) -> str:
    """Its name: where the site's other points are, or the enterprise's, or the enterprise itself."""
    codes = Point.objects.values_list("code", flat=True)
    code = codes.filter(site=site).first() or codes.filter(site__enterprise=site.enterprise_id).first()
    return region_name(code[:6] if code else resolve_region(site.enterprise.region) or "")


def _first_free(taken: set[int]) -> int:
    return min(set(range(1, len(taken) + 2)) - taken)
