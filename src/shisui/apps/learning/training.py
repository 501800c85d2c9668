"""A training is a pending row, which the worker or a command claims with a lease."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from shisui.apps.accounts.background import in_background
from shisui.apps.learning.examples import all_examples
from shisui.apps.learning.knowledge import changing, follow, model_in_use
from shisui.apps.learning.models import ModelVersion, Training
from shisui.apps.learning.versions import put_in_use
from shisui.engine.classify.training import LEAST_EXAMPLES, Example, train
from shisui.engine.errors import InputError

LEASE_SECONDS = 60  # also how long a killed worker keeps a training waiting
MAX_ATTEMPTS = 3
_RENEW_SECONDS = 10

logger = logging.getLogger(__name__)


def pending_trainings() -> QuerySet[Training]:
    return Training.objects.filter(finished_at=None).order_by("pk")


@transaction.atomic
def ask_for_training() -> Training:
    """One that has not begun will read the same examples, so it serves for this request too."""
    return pending_trainings().filter(attempts=0).first() or Training.objects.create()


def run_next_training() -> bool:
    """False when none is pending, or another process is at work: each must be compared with the last one's result."""
    training = pending_trainings().first()
    if training is None or not _claim(training):
        return False
    with _renewing(training):
        try:
            _run(training)
        except InputError as error:
            _finish(training, fault=str(error))
        except Exception:
            logger.exception("Training failed")
            _finish(training, fault=_("An unexpected error stopped the training. The log has the details."))
    return True


def _run(training: Training) -> None:
    from shisui.engine.classify.evaluation import compare

    if training.attempts > MAX_ATTEMPTS:
        raise InputError(_("The training was cut off several times. The computer may have too little memory."))
    follow()
    examples = all_examples()
    if len(examples) < LEAST_EXAMPLES:
        message = _("Training needs at least %(least)s examples. Confirm more labels, or give a labelled file.")
        raise InputError(message % {"least": LEAST_EXAMPLES})
    comparison = compare(examples, model_in_use())
    results = {"comparison": comparison.as_dict(), "example_count": comparison.examples}
    if not comparison.is_better:
        _finish(training, **results)
        return
    version = _trained(examples)
    with changing():
        if _held(training).exists():
            version.save()
            put_in_use(version)
            _finish(training, version=version, **results)


def _trained(examples: list[Example]) -> ModelVersion:
    classes = sorted({example.commodity for example in examples if example.commodity})
    return ModelVersion(weights=train(examples).to_bytes(), example_count=len(examples), classes=classes)


def _claim(training: Training) -> bool:
    free = _held(training).filter(leased_until__lte=timezone.now())
    training.attempts += 1
    return bool(free.update(attempts=training.attempts, leased_until=_lease_end()))


def _finish(training: Training, **results: object) -> None:
    _held(training).update(finished_at=timezone.now(), **results)


def _held(training: Training) -> QuerySet[Training]:
    """Matches nothing once another process has taken the lease over."""
    return pending_trainings().filter(pk=training.pk, attempts=training.attempts)


@contextmanager
def _renewing(training: Training) -> Iterator[None]:
    try:
        with in_background(lambda: _held(training).update(leased_until=_lease_end()), _RENEW_SECONDS):
            yield
    finally:
        _held(training).update(leased_until=timezone.now())  # after Ctrl+C, the next need not wait


def _lease_end() -> datetime:
    return timezone.now() + timedelta(seconds=LEASE_SECONDS)
