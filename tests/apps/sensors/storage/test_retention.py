import time

import numpy as np
import pytest

from shisui.apps.sensors.models import Retention
from shisui.apps.sensors.storage import correcting, database, queries, retention
from shisui.apps.sensors.storage.intake import Tally
from tests.apps.sensors.storage.samples import END, HOUR, MINUTE, START, give, stored
from tests.support.sensors import binding, channel, point

VALUES = 20 + np.arange(150) % 3


def test_pruning_is_opt_in_and_a_sites_rule_comes_first(either_store):
    pruned, kept = binding(), binding(channel(point(site="2号鸡舍")))
    for bound in (pruned, kept):
        give(bound, [20, 21], [0, (int(time.time() * 1000) - START) // MINUTE - 29 * 1440])
    assert not retention.prune()
    rule = Retention.objects.create(enterprise=pruned.channel.point.site.enterprise, days=30)
    Retention.objects.create(site=kept.channel.point.site, days=None)
    assert retention.estimate(rule) == retention.prune(dry_run=True).total() == retention.prune().total() == 1
    assert (stored(pruned.channel), stored(kept.channel)) == ([21], [20, 21])


def test_summaries_outlive_pruning_importing_again_and_correcting(either_store, monkeypatch):
    monkeypatch.setattr(retention, "_ROWS_AT_ONCE", 40)
    bound = binding()
    give(bound, VALUES)
    summaries = queries.buckets(bound.channel_id, 0, END, HOUR)
    Retention.objects.create(site=bound.channel.point.site, days=30)
    assert retention.prune().total() == 150
    assert queries.span(bound.channel_id) == (START, START + 2 * HOUR)
    assert give(bound, VALUES) == Tally(repeated=150)
    assert give(bound, [20, 20], [-1, 180]) == Tally(added=2)
    correcting.recompute(bound, 0, END)
    correcting.exclude(bound.channel, 0, END)
    assert queries.buckets(bound.channel_id, 0, END, HOUR) == summaries
    assert queries.buckets(bound.channel_id, 0, END, MINUTE) == summaries


@pytest.mark.django_db
@pytest.mark.embedded
def test_pruning_shrinks_the_file(tmp_path):
    bound, file = binding(), tmp_path / database.FILE_NAME
    give(bound, 20 + np.arange(250_000) % 30 / 7)
    database.store().run("PRAGMA wal_checkpoint")
    before = file.stat().st_size
    Retention.objects.create(site=bound.channel.point.site, days=30)
    retention.prune()
    assert file.stat().st_size < before / 10
