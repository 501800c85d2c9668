from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.db import connection

from shisui.apps.accounts import personal_data
from shisui.apps.accounts.models import User
from shisui.apps.sensors.alarms import acts, checking, telling
from shisui.apps.sensors.models import Alarm, Rule
from tests.support.people import person


class Killed(BaseException):
    pass


def heads(titles):
    return [title[1 : title.index("】")] for title in titles]


def test_the_whole_farm_is_told_and_nobody_else(pond):
    people = [pond.colleague(), person("enterprise", "sample-neighbour"), person("administrator")]
    pond.rule()
    pond.report(2)
    assert [len(pond.told(each)) for each in people] == [1, 0, 0]


def test_a_farm_with_no_staff_has_its_administrators_told(pond):
    administrator = person("administrator")
    pond.rule()
    User.objects.filter(pk=pond.owner.pk).update(is_active=False)
    pond.report(2)
    assert (pond.told(), heads(pond.told(administrator))) == ([], ["报警"])


def test_someone_who_has_left_the_farm_hears_nothing_and_the_rest_do(pond):
    leaver = pond.colleague()
    acts.set_roster(pond.owner, pond.site, [leaver], [leaver], 1)
    User.objects.filter(pk=leaver.pk).update(organisation=person("enterprise", "sample-neighbour").organisation)
    pond.rule()
    pond.report(2, 2, 2)
    assert (pond.told(leaver), heads(pond.told())) == ([], ["报警"])


@pytest.mark.parametrize(("is_acknowledged", "further"), [(False, ["报警无人确认", "恢复"]), (True, [])])
def test_an_alarm_escalates_once_unless_acknowledged(pond, is_acknowledged, further):
    manager = pond.colleague()
    acts.set_roster(pond.owner, pond.site, [pond.owner], [manager], 5)
    pond.rule()
    pond.report(2, 2, 2, 2, 2)
    assert pond.told(manager) == []
    if is_acknowledged:
        acts.acknowledge(pond.owner, Alarm.objects.get())
    pond.report(*[2] * 12, *[6] * 11)
    assert (heads(pond.told()), heads(pond.told(manager))) == (["报警", "恢复"], further)


@pytest.mark.parametrize("scope", ["rule", "oxygen", "site"])
def test_a_breach_that_outlasts_a_mute_is_then_told(pond, scope):
    rule = pond.rule()
    acts.mute(pond.owner, rule if scope == "rule" else getattr(pond, scope), pond.now + timedelta(minutes=20))
    pond.report(2, *[6] * 11, *[2] * 7)
    assert (pond.told(), Alarm.objects.count()) == ([], 2)
    pond.report(2, 2)
    assert heads(pond.told()) == ["报警"]


def test_an_alarm_muted_after_it_was_told_is_told_again_when_the_mute_is_ended(pond):
    pond.report(6, 6)
    pond.wait(11)
    acts.mute(pond.owner, pond.site, pond.now + timedelta(days=1))
    pond.wait(60)
    assert len(pond.told()) == 1
    acts.mute(pond.owner, pond.site, None)
    pond.wait(1)
    pond.wait(1440)
    assert heads(pond.told()) == ["报警", "报警"]


@pytest.mark.parametrize(("module", "step"), [(checking, "_record"), (checking, "raise_silences"), (telling, "_send")])
def test_a_round_cut_short_loses_and_repeats_nothing(pond, monkeypatch, module, step):
    whole = getattr(module, step)

    def cut_short(*arguments):
        whole(*arguments)
        raise Killed

    pond.rule()
    with monkeypatch.context() as patch:
        patch.setattr(module, step, cut_short)
        with pytest.raises(Killed):
            pond.report(2)
    pond.wait(0.1)
    assert (len(pond.told()), Alarm.objects.count()) == (1, 1)


def test_an_alarm_that_cannot_be_told_holds_up_no_other_and_is_tried_again(pond, monkeypatch):
    failing, _ = pond.rule(), pond.rule(low=4)
    tell = telling._tell
    with monkeypatch.context() as patch:
        patch.setattr(telling, "_tell", lambda alarm, now: 1 / 0 if alarm.rule == failing else tell(alarm, now))
        pond.report(2)
    assert len(pond.told()) == 1
    pond.wait(0.1)
    assert len(pond.told()) == 2


def test_a_worker_that_is_overtaken_does_not_raise_the_alarm_again(pond, monkeypatch):
    pond.rule()
    examine = checking.examine

    def overtaken(*arguments):
        monkeypatch.setattr(checking, "examine", examine)
        checking.check()
        return examine(*arguments)

    monkeypatch.setattr(checking, "examine", overtaken)
    pond.report(2)
    assert (len(pond.told()), Alarm.objects.count()) == (1, 1)


@pytest.mark.django_db(transaction=True)
def test_several_workers_at_once_tell_each_alarm_once(pond):
    channels = [pond.probe(f"P{number}") for number in range(20)]
    Rule.objects.bulk_create(Rule(channel=channel, low=3) for channel in channels)
    pond.store(2, keys=[channel.name for channel in channels])

    def work(_):
        for _ in range(3):
            checking.check()
        connection.close()

    with ThreadPoolExecutor(3) as pool:
        list(pool.map(work, range(3)))
    assert (len(pond.told()), Alarm.objects.count()) == (20, 20)


def test_a_closed_account_leaves_the_acknowledgement_without_its_name_or_words(pond):
    pond.rule()
    pond.report(2)
    acts.set_roster(pond.owner, pond.site, [pond.owner], [pond.owner], 5)
    acts.acknowledge(pond.owner, Alarm.objects.get(), "已开增氧机")
    assert personal_data.export_all(pond.owner)["sensor_alarms"]["acknowledged"][0]["note"] == "已开增氧机"
    personal_data.erase_all(pond.owner)
    assert list(Alarm.objects.values_list("acknowledged_at", "acknowledged_by", "note")) == [(pond.now, None, "")]
    assert not any(personal_data.export_all(pond.owner)["sensor_alarms"].values())
