"""What a document is found to say. Nothing is written here, so no transaction waits for it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from shisui.apps.catalog.models import Document, Status
from shisui.apps.watch.gathering.checks import Failure, failures_in
from shisui.apps.watch.gathering.matching import Matcher, Subject
from shisui.apps.watch.models import Topic
from shisui.apps.watch.models.events import Severity
from shisui.engine.opinion.assessment import Assessment, Kind, Stance
from shisui.engine.opinion.judging import assess
from shisui.engine.opinion.names.finding import names_in
from shisui.engine.opinion.names.firms import firm_key

_NOT_PROSE = (Status.NAVIGATION, Status.EMPTY)  # a list's headlines are other pages' news, so only its tables count
_NAMES = ("firms", "products", "substances", "places", "numbers")
_COLUMNS = {"firms": ("maker", "seller"), "products": ("product",), "numbers": ("number",)}
_ROWS_QUOTED = 3


@dataclass(frozen=True)
class Finding:
    topics: list[Topic]
    fields: dict[str, Any]  # of its hit


def read(document: Document, matchers: Sequence[Matcher], *, insisted: bool = False) -> Finding | None:
    """None if it is on no topic, unless a person has `insisted` that it matters."""
    if document.status == Status.SPAM or not (matchers or insisted):
        return None
    failures = failures_in(document)
    title, text = ("", "") if document.status in _NOT_PROSE else (document.title, document.searched_text)
    subject = Subject(title, "\n".join([text, *(failure.line for failure in failures)]))
    allowed = [matcher for matcher in matchers if not matcher.excludes(subject)]
    own = [matcher for matcher in allowed if not matcher.topic.is_shipped and matcher.finds(subject)]
    topics = [matcher.topic for matcher in own]
    failed = [each for each in failures if insisted or any(one.finds(Subject(title, each.line)) for one in own)]
    assessment = Assessment(Stance.UNRELATED)
    if shipped := [matcher.topic for matcher in allowed if matcher.topic.is_shipped]:
        assessment = assess(title, text)
        failed = [each for each in failures if each.is_farm_input or each in failed]
        is_elsewhere = assessment.stance is Stance.UNRELATED or (own and assessment.stance is Stance.OUT_OF_SCOPE)
        if not is_elsewhere or any(each.is_farm_input for each in failed):
            topics += shipped
    if (own and assessment.stance is not Stance.INCIDENT) or (insisted and assessment.stance is Stance.UNRELATED):
        assessment = assess(title, text, on_topic=True)
    if not (topics or insisted):
        return None
    return Finding(topics, _judged(_with_failures(assessment, failed)) | _named(document, text, failed))


def _with_failures(assessment: Assessment, failed: list[Failure]) -> Assessment:
    if not failed:
        return assessment
    if assessment.stance is not Stance.INCIDENT:
        assessment = Assessment(Stance.INCIDENT, (Kind.SUBSTANDARD,), Severity.MEDIUM.value)
    return replace(assessment, sentences=(*assessment.sentences, *(each.line for each in failed[:_ROWS_QUOTED])))


def _judged(assessment: Assessment) -> dict[str, Any]:
    return {
        "stance": assessment.stance.value,
        "severity": assessment.severity,
        "kinds": [kind.value for kind in assessment.kinds],
        "sentences": list(assessment.sentences),
    }


def _named(document: Document, text: str, failed: list[Failure]) -> dict[str, Any]:
    """A table also lists the firms that passed, so of a table only the failed rows name anyone."""
    prose = "\n".join(line for line in text.split("\n") if "\t" not in line) if failed else text
    found = names_in(document.title, prose)
    names = {kind: list(getattr(found, kind)) for kind in _NAMES}
    if failed:
        names["substances"] += names_in("", "。".join(each.line for each in failed)).substances
    for kind, columns in _COLUMNS.items():
        names[kind] += [cell for each in failed for cell in each.cells(*columns)]
    names["firms"] = list({firm_key(name): name for name in names["firms"]}.values())
    return {
        "names": {kind: list(dict.fromkeys(values)) for kind, values in names.items()},
        "region": found.region or document.region,
        "failures": [each.row for each in failed],
    }
