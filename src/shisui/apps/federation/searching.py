"""One search of the outside services, for the page, the API and other apps alike."""

import hashlib
from dataclasses import dataclass, field, replace

from django.contrib.auth.models import AnonymousUser
from django.http import HttpRequest
from django.utils import timezone

from shisui.apps.accounts.access import Person
from shisui.apps.accounts.limits import address_of
from shisui.apps.catalog.models import Document
from shisui.apps.catalog.visibility import public_copies, sees_everything
from shisui.apps.federation import pacing
from shisui.apps.federation.models import Service
from shisui.apps.search.outage import noting_outage
from shisui.apps.search.searching import Search
from shisui.engine.errors import IndexUnavailableError
from shisui.engine.federate.merging import address_key, merge
from shisui.engine.federate.requests import RELAYED_HEADER
from shisui.engine.federate.services import MAX_RESULTS, Found, Question, ServiceError
from shisui.engine.index.highlighting import Fragment, Highlighter
from shisui.engine.index.query import parse_query
from shisui.engine.lexicon.loading import current

DEADLINE_SECONDS = 4.0
MAX_QUERY_CHARACTERS = 100
MAX_SHOWN = 20
SHOWN_TEXT_CHARACTERS = 1500


@dataclass
class Result:
    found: Found
    origins: list[str]
    title: list[Fragment]
    snippet: list[Fragment]
    text: str  # empty unless a service that found it may be shown at length


@dataclass
class Outcome:
    results: list[Result] = field(default_factory=list)
    answers: dict[str, list[Found]] = field(default_factory=dict)  # by the service's name
    failed: list[str] = field(default_factory=list)
    busy: list[str] = field(default_factory=list)  # not asked, because of a limit of ours


def services_for(person: Person) -> list[Service]:
    """Less the synced ones whose documents this person finds in the ordinary search."""
    usable = Service.objects.filter(is_proven=True, paused=False)
    return [
        service
        for service in usable
        if service.admits(person) and (not service.sync_hours or (service.roles and not sees_everything(person)))
    ]


def search_outside(request: HttpRequest, typed: str) -> Outcome:
    question = question_of(typed)
    services = [] if RELAYED_HEADER in request.headers else services_for(request.user)
    outcome = _gather(services, question, f"person:{request.user.pk or address_of(request)}")
    if found := [each for answer in outcome.answers.values() for each in answer]:
        highlighter = Highlighter(parse_query(question.typed, current()).highlights)
        at_length = {id(each) for one in services if one.full_text for each in outcome.answers.get(one.name, ())}
        for merged in merge(outcome.answers, _held_here(question.typed, found))[:MAX_SHOWN]:
            shown = merged.found
            text = _shortened(shown.text) if id(shown) in at_length else ""
            title, snippet = highlighter.mark(shown.title), highlighter.snippet(shown.text)
            outcome.results.append(Result(shown, merged.origins, title, snippet, text))
    return outcome


def urls_for(typed: str) -> list[str]:
    """The addresses that the services open to everyone give, best first. May wait until the deadline."""
    outcome = _gather(services_for(AnonymousUser()), question_of(typed))
    return [each.found.url for each in merge(outcome.answers) if each.found.url]


def question_of(typed: str) -> Question:
    printable = "".join(character if character.isprintable() else " " for character in typed[:1000])
    typed = " ".join(printable.split())[:MAX_QUERY_CHARACTERS]
    query = parse_query(typed, current())
    return Question(typed, tuple(tuple(term.spellings) for term in query.terms), tuple(query.phrases))


def _gather(services: list[Service], question: Question, visitor: str | None = None) -> Outcome:
    outcome, wanted = Outcome(), []
    for service in services if question.terms or question.phrases else ():
        if service.sync_hours:
            try:
                outcome.answers[service.name] = _from_catalog(service, question)
            except IndexUnavailableError:
                outcome.failed.append(service.name)
        elif (remembered := pacing.replies.get(_cache_key(service, question))) is not None:
            outcome.answers[service.name] = remembered
        elif service.is_resting:
            outcome.failed.append(service.name)
        else:
            wanted.append(service)
    if wanted and visitor:
        _ask_for(visitor, wanted, question, outcome)
    elif wanted:
        _ask(wanted, question, outcome)
    outcome.answers = {each.name: outcome.answers[each.name] for each in services if each.name in outcome.answers}
    return outcome


def _ask_for(visitor: str, services: list[Service], question: Question, outcome: Outcome) -> None:
    """A visitor who would have to queue is told so at once, since the queue would hold a web thread."""
    if pacing.waiting_threads.acquire(blocking=False):
        try:
            if pacing.take_turn(visitor, pacing.QUERIES_A_PERSON_A_MINUTE):
                _ask(services, question, outcome)
                return
        finally:
            pacing.waiting_threads.release()
    outcome.busy.extend(service.name for service in services)


def _ask(services: list[Service], question: Question, outcome: Outcome) -> None:
    from shisui.engine.federate.asking import ask_all

    asked = [each for each in services if pacing.take_turn(f"service:{each.pk}", each.requests_a_minute)]
    outcome.busy += [each.name for each in services if each not in asked]
    answers = ask_all([each.setup for each in asked], question, DEADLINE_SECONDS)
    for service, answer in zip(asked, answers, strict=True):
        if isinstance(answer, ServiceError):
            pacing.note_failure(service, answer)
            outcome.failed.append(service.name)
        else:
            pacing.note_success(service)
            outcome.answers[service.name] = [replace(each, text=each.text[:5000]) for each in answer]
            pacing.replies.set(_cache_key(service, question), outcome.answers[service.name])


def _cache_key(service: Service, question: Question) -> str:
    return hashlib.sha256(f"{service.pk} {service.changed_at} {question.typed}".encode()).hexdigest()


def _from_catalog(service: Service, question: Question) -> list[Found]:
    hits = Search(question.typed, {"source": str(service.source_id)}, public_only=False).results(MAX_RESULTS).hits
    return [_as_found(hit.document) for hit in hits if hit.document.source_id == service.source_id]


def _held_here(typed: str, found: list[Found]) -> list[Found]:
    """Public documents only: leaving a result out would otherwise tell of one that is not."""
    bare = {address_key(each.url) for each in found if each.url}
    spellings = {f"{scheme}://{www}{key}" for key in bare for scheme in ("http", "https") for www in ("", "www.")}
    crawled = public_copies().filter(key__in=spellings | {each.url for each in found if each.url})
    best = []
    with noting_outage():
        best = [hit.document for hit in Search(typed).results(2 * MAX_SHOWN).hits]
    return [_as_found(document) for document in (*crawled, *best)]


def _as_found(document: Document) -> Found:
    day = timezone.localdate(document.published_at) if document.published_at else None
    return Found(str(document), document.text, document.url, day)


def _shortened(text: str) -> str:
    return text[:SHOWN_TEXT_CHARACTERS] + "…" * (len(text) > SHOWN_TEXT_CHARACTERS)
