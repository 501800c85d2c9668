"""The demo, and the large installation, which is the demo with a great deal added."""

import json
from pathlib import Path

from django.conf import settings
from django.utils import timezone

from bench.filling import documents, market, prices, sensors
from bench.texts import Text, sentences_of
from shisui.apps.accounts.models import Organisation, Role, User
from shisui.apps.catalog.visibility import public_documents
from shisui.apps.federation.models import Service
from shisui.apps.feed import history
from shisui.apps.feed.models import Act
from shisui.apps.search.indexing import index_pending
from shisui.apps.semantic.updating import catch_up, rebuild
from shisui.apps.sources.models import Source
from shisui.cli.collecting import collect_with_progress
from shisui.demo.content import add_sources
from shisui.demo.sites import sample_sites
from shisui.demo.stocking import stock
from tests.site import routes

SAMPLES = Path(settings.DATA_DIR, "bench-samples.json")  # written last, so it marks a folder that is ready
TRACES = 200


def fill(texts: list[Text], scale: float | None) -> None:
    """With no `scale`, the demo alone. At 1, the full size."""
    add_demo()
    if scale:
        documents.import_texts(texts[:2500])
        documents.add_documents(int(1e6 * scale), sentences_of(texts))
        prices.add_prices(int(5e6 * scale))
        market.add_listings(int(1e5 * scale))
        sensors.add_readings(int(5e7 * scale))
        sensors.add_fast_readings()
        sensors.add_idle_channels(int(1e5 * scale))
        rebuild()
    add_samples()


def add_demo() -> None:
    with sample_sites() as sites:
        collect_with_progress(add_sources(sites))
    stock()


def add_samples() -> None:
    """What the routes' addresses name, and people who have much."""
    samples, farmer = routes.arguments(), User.objects.get(username=Role.FARMER)
    for number in list(public_documents().order_by("-listed_at").values_list("pk", flat=True)[:TRACES:2]):
        history.note(farmer.pk, number, Act.READ, timezone.now())
        history.save(farmer, number)
    if farm := Organisation.objects.filter(name=sensors.FARM).first():
        User.objects.create(username="bulk-enterprise", role=Role.ENTERPRISE, organisation=farm)
    index_pending()
    catch_up()
    pause_everything()
    SAMPLES.write_text(json.dumps(samples))


def pause_everything() -> None:
    """Their addresses are made up or gone, so nothing may fetch from them."""
    Source.objects.update(paused=True, due_at=None)
    Service.objects.update(paused=True)
