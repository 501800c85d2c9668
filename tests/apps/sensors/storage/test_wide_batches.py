import random

import numpy as np
import pytest

from shisui.apps.sensors.storage import database, exclusions, merging, queries
from shisui.apps.sensors.storage.intake import Tally, take
from shisui.engine.readings import quality
from shisui.engine.readings.batch import Batch
from tests.apps.sensors.storage.samples import END, HOUR, MINUTE, START, assert_rolled_up, give, series, stored
from tests.support.sensors import binding, channel, source

pytestmark = pytest.mark.usefixtures("either_store")
NAN = float("nan")
PROBES = (
    ("air_temperature", -40, 80, ""),
    ("air_temperature", 0, 50, ""),
    ("air_temperature", -40, 80, "x + 1"),
    ("dissolved_oxygen", 0, 25, "x / 4"),
    ("other", None, None, ""),
)


def gateway(name="A", probes=PROBES):
    of = source(kind="push")
    return of, [
        binding(channel(of.point, f"{name}{at}", *probe), f"K{at}", of, formula=formula)
        for at, (*probe, formula) in enumerate(probes)
    ]


def eventful(chance):
    """Spikes, stuck stretches, impossible and refused values; it begins and ends like its neighbouring channels."""
    values = [22] * chance.randint(1, 8)
    while len(values) < 70:
        values += chance.choice([[20], [21], [70], [999], [NAN], [20, 60, 20], [22] * chance.randint(2, 30)])
    return np.array([*values, *[22] * chance.randint(1, 8)], float)


def everything(bound):
    hours = queries.buckets(bound.channel_id, 0, END, HOUR)
    return queries.readings(bound.channel_id, 0, END), [hour._replace(mean=round(hour.mean, 9)) for hour in hours]


@pytest.mark.parametrize("seed", range(6))
def test_any_splitting_and_order_of_batches_stores_the_same(seed, monkeypatch):
    chance = random.Random(seed)
    values = [eventful(chance) for _ in PROBES]
    (_, alone), (together, mixed) = gateway("A"), gateway("B")
    for bound in (alone[1], mixed[1]):
        exclusions.change(database.store(), bound.channel_id, START + 5 * HOUR, START + 9 * HOUR, excluded=True)
    whole = [give(bound, own, np.arange(len(own)) * 40) for bound, own in zip(alone, values, strict=True)]
    if seed % 2:
        monkeypatch.setattr(merging, "NEW_AT_ONCE", 17)
        monkeypatch.setattr(merging, "STORED_AT_ONCE", 11)
        monkeypatch.setattr(database.store(), "channels_at_once", 3)
    left, tally = [(probe, at) for probe, own in enumerate(values) for at in range(len(own))], Tally()
    left.sort(key=lambda each: each[1] + chance.random() * (1, 10, 1000)[seed % 3])
    while left:
        some = [left.pop(0) for _ in range(min(len(left), chance.randint(1, 40)))]
        places = {probe: np.array([at for of, at in some if of == probe]) for probe, _ in some}
        tally += take(together, Batch([series(f"K{of}", values[of][at], at * 40) for of, at in places.items()]))
    again = take(together, Batch([series(f"K{of}", own, np.arange(len(own)) * 40) for of, own in enumerate(values)]))
    whole = sum(whole, Tally())
    assert (tally.added, tally.out_of_range, tally.total) == (whole.added, whole.out_of_range, whole.total)
    assert (again.added, again.repeated) == (0, whole.added)
    assert list(map(everything, mixed)) == list(map(everything, alone))
    assert all(any(flags & flag for each in mixed for flags in stored(each.channel, "flags")) for flag in quality.Flag)
    for bound in mixed:
        assert_rolled_up(bound.channel)


def test_neighbouring_channels_make_no_spike_of_each_other():
    of, bound = gateway(probes=PROBES[:1] * 3)
    take(of, Batch([series("K0", [20]), series("K1", [70], [1]), series("K2", [20], [2])]))
    assert [stored(each.channel, "flags") for each in bound] == [[0]] * 3


def test_fast_stuck_probes_are_marked_however_few_fit_a_transaction(monkeypatch):
    monkeypatch.setattr(merging, "STORED_AT_ONCE", 11)
    of, bound = gateway(probes=PROBES[:1] * 3)
    for minutes in (range(900), [900], [901]):
        take(of, Batch([series(each.key, [22] * len(minutes), minutes) for each in bound]))
    assert [stored(each.channel, "flags") for each in bound] == [[8] * 902] * 3


def test_of_two_keys_for_one_channel_the_earlier_wins():
    first = binding(key="A")
    binding(first.channel, "B", first.source)
    tally = take(first.source, Batch([series("B", [20, 21]), series("A", [25, 21, 22])]))
    assert (tally, stored(first.channel)) == (Tally(added=3, repeated=1, conflicting=1), [20, 21, 22])


def test_a_sealed_hour_closes_only_its_own_channel():
    of, bound = gateway(probes=PROBES[:2])
    give(bound[0], [20])
    database.store().run("UPDATE reading_hours SET sealed = 1")
    assert take(of, Batch([series(each.key, [21, 22], [59, 60]) for each in bound])) == Tally(added=3, repeated=1)
    assert queries.span(bound[1].channel_id) == (START + 59 * MINUTE, START + HOUR)
