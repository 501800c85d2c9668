"""The examples that a training learns from: those given by file, which are kept, and people's confirmed labels."""

import hashlib
from collections.abc import Sequence

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from shisui.apps.catalog.classes import class_names
from shisui.apps.catalog.confirmed import confirmed_examples
from shisui.apps.learning.labelled import READ_CHARACTERS
from shisui.apps.learning.models import ExampleFile, GivenExample
from shisui.apps.learning.own_classes import check_new_classes
from shisui.apps.learning.versions import restore_classes
from shisui.apps.sources.batches import batched
from shisui.engine.classify.training import Example
from shisui.engine.errors import InputError

_BATCH = 500


def example_files() -> QuerySet[ExampleFile]:
    return ExampleFile.objects.filter(is_whole=True).order_by("-pk")


def keep_examples(name: str, examples: Sequence[Example], *, add_classes: bool = False) -> ExampleFile:
    """The same examples given again replace their earlier copy."""
    _admit_classes(examples, add_classes)
    digest = hashlib.sha256()
    for example in examples:
        digest.update(repr(example).encode())
    file = ExampleFile.objects.create(name=name[:255], digest=digest.hexdigest(), size=len(examples))
    for batch in batched(examples, _BATCH):
        GivenExample.objects.bulk_create([_row(file, example) for example in batch])
    file.is_whole = True
    file.save()
    for earlier in ExampleFile.objects.filter(digest=file.digest, is_whole=True, pk__lt=file.pk):
        forget(earlier)
    return file


def forget(file: ExampleFile) -> None:
    ExampleFile.objects.filter(pk=file.pk).update(is_whole=False)
    while ids := list(file.examples.values_list("pk", flat=True)[:_BATCH]):
        GivenExample.objects.filter(pk__in=ids).delete()
    file.delete()


def all_examples() -> list[Example]:
    """Each text once, or it would be tested on itself. A later file's label wins, and a confirmed one over any."""
    rows = GivenExample.objects.filter(file__is_whole=True).order_by("file", "pk")
    given = [Example(row.title, row.text, row.agricultural, row.commodity or None) for row in rows.iterator()]
    return list({_identity(example): example for example in (*given, *confirmed_examples())}.values())


def _identity(example: Example) -> int:
    return hash("".join(f"{example.title}{example.text[:READ_CHARACTERS]}".split()))


def _row(file: ExampleFile, example: Example) -> GivenExample:
    return GivenExample(
        file=file,
        title=example.title,
        text=example.text,
        agricultural=example.agricultural,
        commodity=example.commodity or "",
    )


def _admit_classes(examples: Sequence[Example], add_classes: bool) -> None:
    """A mistyped label should not become a class unasked."""
    known = class_names()
    new = sorted({example.commodity for example in examples if example.commodity and example.commodity not in known})
    if new and not add_classes:
        message = _(
            "These labels are not classes here: %(new)s. Correct them to one of %(known)s or 非农, "
            "or choose to add them as classes (--add-classes on the command line)."
        )
        raise InputError(message % {"new": "、".join(new[:10])[:200], "known": "、".join(known)})
    check_new_classes(new)
    restore_classes(new)
