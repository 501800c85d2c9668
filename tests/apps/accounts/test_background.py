import threading

import pytest
from django.db import connection

from shisui.apps.accounts import background
from shisui.apps.accounts.models import User


@pytest.mark.django_db(transaction=True)
def test_a_step_runs_again_after_losing_its_database_connection(monkeypatch):
    def step():
        counts.append(User.objects.count())
        connection.connection.close()
        if len(counts) == 2:
            done.set()

    monkeypatch.setattr(background, "AFTER_FAILURE_SECONDS", 0)
    counts, done = [], threading.Event()
    with background.in_background(step, 0.001):
        assert done.wait(20)
