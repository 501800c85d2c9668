import pytest

from shisui.apps.sensors.alarms import acts
from shisui.apps.sensors.alarms.checking import check
from shisui.apps.sensors.alarms.state import open_alarms
from shisui.apps.sensors.models import Alarm, DataSource

SILENT = "【报警】1号塘 1号测点 溶解氧没有数据了"
BACK = "【恢复】1号塘 1号测点 又有数据了"


@pytest.mark.parametrize(("every", "allowed"), [(1, 10), (60, 150), (1440, 3600)])
def test_a_silent_probe_raises_its_own_alarm_with_no_set_up(pond, every, allowed):
    pond.report(6, 6, 6, every=every)
    pond.wait(allowed - 0.1)
    assert pond.told() == []
    pond.wait(0.2)
    pond.wait(allowed)
    assert pond.told() == [SILENT]
    pond.report(6)
    assert pond.told() == [SILENT, BACK]


def test_readings_that_come_in_hourly_parcels_are_not_silent_between_them(pond):
    for _ in range(4):
        pond.store(*[6] * 60)
        pond.wait(0)
        pond.wait(60)
    assert pond.told() == []


def test_a_channel_fed_only_by_uploads_is_never_silent(pond):
    DataSource.objects.update(kind="upload")
    pond.report(6, 6, 6, 6, 6)
    pond.wait(7 * 1440)
    assert not Alarm.objects.exists()


def test_a_gateway_with_thirty_channels_is_one_message_and_one_recovery(pond):
    channels = [pond.probe(f"P{number}") for number in range(30)]
    keys = [channel.name for channel in channels]
    for _ in range(3):
        pond.report(6, every=0.5, keys=keys[:15])
        pond.report(6, every=0.5, keys=keys[15:])
    for _ in range(30):
        pond.wait(0.5)
    [title] = pond.told()
    assert title.startswith("【报警】1号塘 示例网关 30 个")
    assert len(open_alarms(channel.pk for channel in channels)) == 30
    pond.report(6, every=0.5, keys=keys[:15])
    pond.report(*[6] * 12, keys=keys)
    assert pond.told()[1:] == ["【恢复】1号塘 示例网关 又有数据了"]


def test_a_slower_channel_joins_its_gateways_alarm(pond):
    pond.probe("slow")
    for _ in range(3):
        pond.report(6, 6, 6, 6, every=5)
        pond.store(6, keys=["slow"])
        pond.wait(0)
    pond.wait(15)
    pond.wait(60)
    assert pond.told() == [SILENT]
    assert Alarm.objects.get().channel_count == 2


def test_a_long_dead_probe_does_not_hide_the_death_of_another(pond):
    pond.probe("spare")
    pond.report(6, 6, keys=["DO", "spare"])
    pond.report(*[6] * 15)
    pond.wait(11)
    assert pond.told() == [SILENT.replace("溶解氧", "spare"), SILENT]


def test_a_probe_that_stays_dead_when_its_gateway_returns_is_told_of(pond):
    pond.probe("spare")
    pond.report(6, 6, keys=["DO", "spare"])
    pond.wait(11)
    pond.report(*[6] * 12, keys=["spare"])
    assert pond.told()[2:] == [SILENT]


@pytest.mark.parametrize("is_read", [True, False])
def test_after_our_own_absence_a_polled_source_has_a_chance_to_be_read(pond, is_read):
    DataSource.objects.update(kind="modbus", interval_seconds=60)
    pond.report(6, 6, 6)
    pond.pass_time(300, is_worker_down=True)
    check()
    pond.wait(3)
    assert pond.told() == []
    if is_read:
        pond.report(6)
    pond.wait(4)
    assert pond.told() == ([] if is_read else [SILENT])


def test_a_source_is_not_silent_between_two_polls(pond):
    DataSource.objects.update(kind="address", interval_seconds=6 * 3600)
    pond.report(6)
    pond.wait(7 * 60)
    assert pond.told() == []
    pond.wait(9 * 60)
    assert pond.told() == [SILENT]


def test_a_paused_source_is_excused_until_it_is_resumed(pond):
    pond.report(6, 6)
    pond.wait(11)
    DataSource.objects.update(paused=True)
    for _ in range(4):
        pond.wait(30)
    assert Alarm.objects.get().is_withdrawn
    DataSource.objects.update(paused=False)
    pond.wait(11)
    assert pond.told() == [SILENT, SILENT]


@pytest.mark.parametrize(("minutes", "told"), [(3, [SILENT]), (0, [])])
def test_the_time_allowed_can_be_set_or_the_alarm_turned_off(pond, minutes, told):
    pond.report(6, 6)
    acts.set_silence(pond.owner, pond.oxygen, minutes)
    pond.wait(3.1)
    assert pond.told() == told
    pond.wait(600)
    assert pond.told() == told


@pytest.mark.parametrize("hours", [8, -8])
def test_a_device_whose_clock_is_hours_out_is_not_left_unwatched_in_silence(pond, hours):
    pond.report(*[6] * 30, every=5, ago=hours * 60)
    assert "时钟" in pond.owner.inbox.get().body
