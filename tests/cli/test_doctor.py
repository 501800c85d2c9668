import os
import re
import time
from datetime import timedelta

import pytest
from django.utils import timezone

from shisui.apps.federation.models import Service
from shisui.apps.notify.models import Delivery, Destination
from shisui.apps.sensors.models import DataSource
from shisui.site.doctor import folder, setup, work
from shisui.site.doctor.findings import Level
from tests.support.commands import Shisui, free_port
from tests.support.installations import SAMPLES, files, unpacked_sample
from tests.support.people import person
from tests.support.sensors import point


def faults(shisui, *options):
    return dict(re.findall(r"^FAULT +(\w+) +(.*)", shisui("doctor", *options, status=1).stdout, re.MULTILINE))


def levels(check):
    return [finding.level for finding in check()]


def test_a_sound_installation_lacks_only_a_worker_until_it_serves(shisui):
    shisui("restore", SAMPLES[-1])
    before = files(shisui.folder)
    assert list(faults(shisui, "--deep")) == ["worker"]
    assert files(shisui.folder) == before
    with shisui.serving():
        while not list(shisui.folder.glob("workers/*")):
            time.sleep(0.05)
        assert "FAULT" not in shisui("doctor").stdout


def test_no_installation_is_made(shisui):
    assert "no installation" in faults(shisui)["start"]
    assert not shisui.folder.exists()


@pytest.mark.embedded
def test_damaged_files_are_named(tmp_path):
    centre = unpacked_sample(tmp_path / "centre")
    main, readings = centre.folder / "shisui.sqlite3", centre.folder / "readings.sqlite3"
    with readings.open("r+b") as file:
        file.seek(readings.stat().st_size // 8192 * 4096)
        file.write(bytes(4096))
    found = faults(centre, "--deep")
    assert "damaged" in found["readings"]
    assert "missing" in found["index"]
    os.truncate(main, main.stat().st_size // 2)
    assert "damaged" in faults(centre)["database"]
    main.unlink()
    assert "missing" in faults(centre)["database"]
    assert not main.exists()
    (centre.folder / "jobs.sqlite3").write_text("damaged" * 100)
    assert "queue cannot be opened" in faults(centre)["start"]


@pytest.mark.embedded
def test_services_that_are_away_are_named_without_their_passwords(tmp_path):
    centre, away = unpacked_sample(tmp_path / "centre"), f"me:open-sesame@127.0.0.1:{free_port()}"
    for variables, subjects in (
        ({"SHISUI_DATABASE_URL": f"postgresql://{away}/name", "SHISUI_REDIS_URL": f"redis://{away}"}, "database queue"),
        ({"SHISUI_OPENSEARCH_URL": f"http://{away}", "SHISUI_DATABSE_URL": away}, "index settings"),
    ):
        printed = Shisui(centre.folder, **variables)("doctor", status=1)
        assert set(subjects.split()) <= set(re.findall(r"^FAULT +(\w+)", printed.stdout, re.MULTILINE))
        assert "sesame" not in printed.stdout + printed.stderr
    assert "rename it to SHISUI_DATABASE_URL" in printed.stdout


def test_addresses_are_judged(settings):
    settings.SITE_URL, settings.TRUSTED_PROXIES = "https://example.cn", ["127.0.0.1"]
    assert levels(setup.address) == [Level.OK]
    settings.SITE_URL, settings.ALLOWED_HOSTS = "http://example.cn", ["example.cn:8000", "*"]
    assert levels(setup.address) == [Level.FAULT, Level.WARNING, Level.WARNING]


def test_the_folder_is_judged(tmp_path, monkeypatch):
    monkeypatch.setenv("SHISUI_DATA", str(tmp_path))
    tmp_path.chmod(0o755)
    (tmp_path / "last-backup").touch()
    assert levels(folder.permissions) + levels(folder.last_backup) == [Level.WARNING, Level.OK]
    os.utime(tmp_path / "last-backup", (0, 0))
    monkeypatch.setattr(folder, "LEAST_FREE_BYTES", 10**18)
    assert levels(folder.last_backup) + levels(folder.disk) == [Level.WARNING, Level.FAULT]


def test_a_stuck_outbox_and_a_missing_driver_are_faults(db, monkeypatch):
    monkeypatch.setattr(work, "find_spec", lambda name: None)
    assert levels(work.outbox) + levels(work.programs) == [Level.OK, Level.OK]
    long_ago = timezone.now() - timedelta(hours=1)
    destination = Destination.objects.create(kind="email", address="sample@example.cn", ready_at=long_ago)
    Delivery.objects.create(destination=destination, recipient=person("member"), due_at=long_ago)
    Service.objects.create(kind="mysql", name="示例", address="127.0.0.1")
    assert levels(work.outbox) + levels(work.programs) == [Level.FAULT, Level.FAULT]


def test_the_release_is_printed(shisui):
    assert re.fullmatch(r"Shisui \d\S+\n", shisui("--version").stdout)


@pytest.mark.parametrize(("pattern", "level"), [("*.csv", Level.OK), ("*.MDB", Level.FAULT)])
def test_a_source_of_access_files_needs_mdbtools(db, monkeypatch, pattern, level):
    monkeypatch.setattr(work.shutil, "which", lambda program: None)
    DataSource.objects.create(point=point(), name="示例", kind=DataSource.Kind.FOLDER, options={"pattern": pattern})
    assert levels(work.programs) == [level]
