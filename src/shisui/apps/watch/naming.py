"""What stances and kinds are called on pages."""

from collections.abc import Iterable

from django.utils.translation import pgettext_lazy
from django_stubs_ext import StrOrPromise

from shisui.engine.opinion.assessment import Kind, Stance

STANCE_NAMES: dict[str, StrOrPromise] = {
    Stance.INCIDENT.value: pgettext_lazy("stance", "Incident"),
    Stance.ROUTINE.value: pgettext_lazy("stance", "Routine news"),
    Stance.DENIAL.value: pgettext_lazy("stance", "Denial"),
    Stance.ALL_CLEAR.value: pgettext_lazy("stance", "All clear"),
    Stance.OUT_OF_SCOPE.value: pgettext_lazy("stance", "Human drugs or food additives"),
    Stance.UNRELATED.value: pgettext_lazy("stance", "Unrelated"),
}
KIND_NAMES: dict[str, StrOrPromise] = {
    Kind.FAKE.value: pgettext_lazy("incident", "Fake"),
    Kind.SUBSTANDARD.value: pgettext_lazy("incident", "Substandard"),
    Kind.BANNED.value: pgettext_lazy("incident", "Banned substance"),
    Kind.RESIDUE.value: pgettext_lazy("incident", "Residue"),
    Kind.RECALL.value: pgettext_lazy("incident", "Recall"),
    Kind.PENALTY.value: pgettext_lazy("incident", "Penalty"),
    Kind.GOUGING.value: pgettext_lazy("incident", "Price gouging"),
}


def stance_name(stance: str) -> str:
    return str(STANCE_NAMES.get(stance, stance))


def kind_names(kinds: Iterable[str]) -> list[str]:
    return [str(KIND_NAMES.get(kind, kind)) for kind in kinds]
