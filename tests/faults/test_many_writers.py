from tests.faults.browsing import send, sign_in
from tests.faults.inputs import Documents, Pages, Prices, Readings, ask, run_python
from tests.support.commands import press_ctrl_c


def test_the_site_the_worker_and_commands_write_to_sqlite_at_once(shisui, on_sqlite, website, tmp_path):
    session = sign_in(shisui, "administrator")
    pages, documents = Pages(website, 60), Documents(tmp_path, 1000)
    imports = [documents, Prices(tmp_path, markets=100), Readings(tmp_path, hours=200)]
    for_the_worker = f"""
from django.utils import timezone
from shisui.apps.sources.registering import website
website("{website.url}", delay_seconds=0.05, due_at=timezone.now())
"""
    run_python(shisui, Readings.SET_UP + for_the_worker)
    documents.keys = sorted(documents.keys + pages.keys)

    def is_busy():
        collected = ask(shisui, "SELECT count(*) >= 60 FROM catalog_document WHERE url LIKE 'http%'")
        return collected != (1,) or any(command.poll() is None for command in commands)

    with shisui.serving() as server:
        commands, added = [shisui.start(*work.command) for work in imports], 0
        while is_busy():
            added += 1
            assert send(server, session, "/organisations/new/", name=f"示例{added}号", kind="supplier")[0] == 200
        log = press_ctrl_c(server)[0] + "".join(command.communicate()[1] for command in commands)
    assert [command.returncode for command in commands] == [0, 0, 0], log
    assert "locked" not in log
    assert "Traceback" not in log
    assert ask(shisui, "SELECT count(*) FROM accounts_organisation WHERE kind = 'supplier'") == (added,)
    for work in imports:
        work.check(shisui)
