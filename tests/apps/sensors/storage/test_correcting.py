from datetime import timedelta

import pytest
from django.utils import timezone

from shisui.apps.sensors.models import Correction
from shisui.apps.sensors.storage import correcting, queries, rewriting
from shisui.apps.sensors.storage.intake import Tally
from tests.apps.sensors.storage.samples import END, MINUTE, START, assert_rolled_up, give, stored
from tests.support.sensors import binding, channel

pytestmark = pytest.mark.usefixtures("either_store")


def minute(number):
    return START + number * MINUTE


@pytest.fixture
def two_readings_a_step(monkeypatch):
    monkeypatch.setattr(rewriting, "STORED_AT_ONCE", 2)
    monkeypatch.setattr(correcting, "_SECONDS_AT_ONCE", 0)


def test_an_excluded_period_hides_readings_that_come_later_and_can_be_restored_in_part():
    bound = binding()
    give(bound, [20, 21, 22], [0, 1, 5])
    assert correcting.exclude(bound.channel, minute(1), minute(5)).affected == 1
    give(bound, [21, 22, 999], [2, 3, 4])
    assert stored(bound.channel, "flags") == [0, 2, 2, 2, 3, 0]
    assert_rolled_up(bound.channel)
    correcting.restore(bound.channel, minute(2), minute(3))
    assert stored(bound.channel, "flags") == [0, 2, 0, 2, 3, 0]
    assert_rolled_up(bound.channel)


def test_a_recalibration_recomputes_only_its_period_and_its_probe():
    bound = binding(formula="x / 10")
    other = binding(bound.channel, key="T2", of=bound.source)
    give(bound, [200, 210, 220, 230], [0, 1, 3, 4])
    give(other, [25], [2])
    bound.formula = "x / 10 - 0.5"
    for _ in range(2):
        assert correcting.recompute(bound, minute(1), minute(4)).affected == 2
        assert stored(bound.channel) == [20, 20.5, 25, 21.5, 23]
    assert stored(bound.channel, "raw") == [200, 210, 25, 220, 230]
    assert_rolled_up(bound.channel)
    assert give(bound, [210], [1]) == Tally(repeated=1)


def test_refused_text_is_recomputed_by_a_formula_that_reads_it():
    bound = binding()
    give(bound, [float("nan"), 110, float("nan")], texts=["00FA", "0110", "zz"])
    bound.formula = "hex(x) / 10"
    assert correcting.recompute(bound, 0, END).failed == 1
    assert (stored(bound.channel), stored(bound.channel, "raw")) == ([25, 27.2], [None, 110])
    assert_rolled_up(bound.channel)


def test_a_new_range_hides_and_reveals():
    bound = binding()
    give(bound, [-30, 90], [0, 500])
    bound.channel.low, bound.channel.high = 0, 100
    bound.channel.save()
    correcting.range_changed(bound.channel)
    assert stored(bound.channel, "flags") == [1, 0]
    assert_rolled_up(bound.channel)


@pytest.mark.usefixtures("two_readings_a_step")
def test_a_remapped_key_takes_its_readings_along_but_overwrites_none():
    bound, there = binding(), binding(channel(name="温度2"))
    old = bound.channel
    give(bound, [20, 21, 22, 23])
    give(binding(old, key="stays"), [24], [9])
    give(there, [30], [1])
    bound.channel, bound.formula = there.channel, "x + 1"
    correcting.rebound(bound, old.pk)
    correcting.finish_pending()
    assert (stored(old), stored(there.channel)) == ([21, 24], [21, 30, 23, 24])
    assert list(Correction.objects.values_list("affected", "failed")) == [(3, 1)]
    assert_rolled_up(old)
    assert_rolled_up(there.channel)


@pytest.mark.usefixtures("two_readings_a_step")
def test_long_corrections_survive_a_dead_worker_and_keep_their_order():
    bound = binding()
    give(bound, [20, 21, 22, 23, 24])
    first = correcting.exclude(bound.channel, 0, END)
    rewriting.step(first)  # and then the worker died, holding the lease
    Correction.objects.update(due_at=timezone.now() + timedelta(minutes=1))
    correcting.restore(bound.channel, minute(1), END)
    correcting.finish_pending()
    assert stored(bound.channel, "flags") == [2, 2, 0, 0, 0]
    Correction.objects.update(due_at=timezone.now())
    correcting.finish_pending()
    assert stored(bound.channel, "flags") == [2, 0, 0, 0, 0]
    assert queries.buckets(bound.channel_id, 0, END, 60 * MINUTE)[0].count == 4
    assert not Correction.objects.exclude(due_at=None).exists()
