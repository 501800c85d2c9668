import re
import time

import pytest
from django.db.migrations.loader import MigrationLoader

from shisui.site.formats import applied_migrations, missing_migrations
from tests.support.commands import Shisui
from tests.support.installations import SAMPLES, altered, files, run_sql, unpacked_sample

MIGRATION = """
from django.db import migrations

class Migration(migrations.Migration):
    dependencies = [("catalog", "{last}")]
    atomic = False
    operations = [migrations.RunSQL("UPDATE catalog_document SET title = '新' || title"), migrations.RunSQL("{then}")]
"""


def next_release(shisui, tmp_path, then="SELECT 1"):
    """One with a migration more, which marks every title."""
    from shisui.apps.catalog import migrations

    folder = tmp_path / "release"
    code = f"import {migrations.__name__} as m; m.__path__.append({str(folder / 'more')!r})"
    later = altered(shisui, folder, f"{code}; import importlib; importlib.reload = id")  # which would undo that
    last = max(name for app, name in missing_migrations([]) if app == "catalog")
    (folder / "more").mkdir()
    (folder / "more/9999_later.py").write_text(MIGRATION.format(last=last, then=then), encoding="utf-8")
    return later


def are_titles_marked(shisui):
    return all(row["title"].startswith("新") for row in shisui.rows("export", "documents"))


def test_an_upgrade_backs_up_first_and_the_old_release_then_keeps_off(shisui, tmp_path):
    shisui("restore", SAMPLES[-1])
    later = next_release(shisui, tmp_path)
    assert "migrations to apply: 1" in later("doctor", status=1).stdout
    assert are_titles_marked(later)
    assert later("export", "documents").stderr.count("Upgrading") == 0
    assert "newer release" in shisui("export", "documents", status=1).stderr
    [backup] = (shisui.folder / "backups").iterdir()
    earlier = Shisui(tmp_path / "earlier")
    earlier("restore", backup)
    assert not are_titles_marked(earlier)


@pytest.mark.embedded
def test_a_failed_migration_says_how_to_go_back_to_before_the_first_try(tmp_path):
    later = next_release(unpacked_sample(tmp_path / "centre"), tmp_path, then="SELECT 1 FROM nowhere")
    ways_back = {re.search(r"run: shisui restore (.+)", later("search", "猪", status=1).stderr)[1] for _ in range(2)}
    assert ways_back == set(map(str, (later.folder / "backups").iterdir()))
    earlier = Shisui(tmp_path / "earlier")
    earlier("restore", *ways_back)
    assert not are_titles_marked(earlier)


@pytest.mark.embedded
def test_nothing_is_migrated_without_a_backup_or_beside_a_running_worker(tmp_path):
    centre = unpacked_sample(tmp_path / "centre")
    later = next_release(centre, tmp_path)
    with centre.serving():
        while not list(centre.folder.glob("workers/*")):
            time.sleep(0.05)
        assert "still running" in later("search", "猪", status=1).stderr
    (centre.folder / "backups").write_text("in the way")
    assert "nothing was upgraded" in later("search", "猪", status=1).stderr
    assert not are_titles_marked(centre)


@pytest.mark.embedded
def test_newer_data_is_refused_untouched(tmp_path):
    centre = unpacked_sample(tmp_path / "centre")
    run_sql(centre.folder, "INSERT INTO django_migrations (app, name, applied) VALUES ('later', '0001', '2030-01-01')")
    before = files(centre.folder)
    assert "newer release" in centre("reindex", status=1).stderr
    assert before.items() <= files(centre.folder).items()
    (centre.folder / "format").write_text("999")
    before = files(centre.folder)
    assert "newer release" in centre("reindex", status=1).stderr
    assert files(centre.folder) == before


def test_the_quick_list_of_migrations_is_djangos(db):
    assert missing_migrations([]) == set(MigrationLoader(None).graph.nodes) == applied_migrations()
