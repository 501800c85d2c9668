"""What one sentence says of farm inputs: a fault near its subject, and how far it is meant as fact."""

from collections.abc import Iterator
from math import prod
from typing import NamedTuple

from shisui.engine.opinion.assessment import Kind
from shisui.engine.opinion.sentences import Sentence
from shisui.engine.opinion.vocabulary import Cue, Word

_REACH = 30  # characters between a subject and its fault
_FAULTS = {
    Cue.FAKE: Kind.FAKE,
    Cue.SUBSTANDARD: Kind.SUBSTANDARD,
    Cue.RECALL: Kind.RECALL,
    Cue.PENALTY: Kind.PENALTY,
    Cue.CRIME: Kind.PENALTY,
    Cue.GOUGING: Kind.GOUGING,
}
_PREFIXES = {Cue.FAKE_PREFIX: Kind.FAKE, Cue.POOR_PREFIX: Kind.SUBSTANDARD}
_TAINTS = {Cue.BANNED: Kind.BANNED, Cue.ADULTERANT: Kind.BANNED, Cue.CONTAMINANT: Kind.SUBSTANDARD}
_SUBSTANCES = (Cue.DRUGS, Cue.DRUG, Cue.BANNED, Cue.ADULTERANT, Cue.CONTAMINANT)
_LAWFUL = (Cue.DRUGS, Cue.DRUG)
_OF_THE_PRODUCT = (Cue.FAKE, Cue.RECALL, Cue.GOUGING)  # what is wrong is then the drug itself, not its use
_ASIDES = {Cue.LOOKING_BACK: 0.4, Cue.TALLY: 0.3, Cue.ADVICE: 0.7}
_DOUBTFUL = 0.5
_TEST_RESULT = 1.4  # enough by itself, however far down a list of results it stands


class Claim(NamedTuple):
    sentence: Sentence
    kinds: frozenset[Kind]
    weight: float  # 1 for a plain report of a finding, 0 when the sentence alleges nothing
    clears: bool  # it says that a fault is absent


class _Pair(NamedTuple):
    subject: Word
    fault: Word
    kind: Kind
    weight: float


def claims_in(sentences: list[Sentence], *, on_topic: bool) -> Iterator[Claim]:
    """One for each sentence that names a farm input."""
    for index, sentence in enumerate(sentences):
        context = sentences[0].cues | sentences[max(index - 1, 0)].cues | sentence.cues
        of_animals = not context.isdisjoint((Cue.ANIMAL, Cue.EGG)) or sentence.names_an_input
        elsewhere = not on_topic and Cue.ELSEWHERE in sentences[0].cues | sentence.cues
        if not elsewhere and (claim := _claim(sentence, of_animals, on_topic)):
            yield claim


def _claim(sentence: Sentence, of_animals: bool, on_topic: bool) -> Claim | None:
    subjects = [word for word in sentence.words if _is_subject(word, sentence, of_animals, on_topic)]
    if on_topic and not subjects:
        subjects = [word._replace(cue=Cue.INPUT, sure=False) for word in sentence.having(*_FAULTS, Cue.CLEAR)]
    if not subjects:
        return None
    pairs = [pair for subject in subjects for pair in _pairs(subject, sentence, on_topic)]
    pairs = pairs or list(_mere_mentions(subjects, sentence))
    supposed = set(filter(sentence.supposes, {pair.fault for pair in pairs}))
    negated = set(filter(sentence.negates, sentence.words))
    meant = [pair for pair in pairs if pair.fault not in supposed]
    alleged = [pair for pair in meant if pair.fault not in negated and pair.subject not in negated]
    clears = not alleged and (bool(meant) or Cue.CLEAR in sentence.cues)
    weight = max((pair.weight for pair in alleged), default=0.0) * _credit(sentence)
    if of_animals and any(_is_test_result(pair, sentence) for pair in alleged):
        weight = _TEST_RESULT
    return Claim(sentence, frozenset(pair.kind for pair in alleged), weight, clears)


def _is_subject(word: Word, sentence: Sentence, of_animals: bool, on_topic: bool) -> bool:
    if word.cue in (Cue.INPUT, Cue.BANNED, *_LAWFUL):
        return on_topic or word.sure or of_animals
    if word.cue is Cue.ADULTERANT:
        return on_topic or Cue.EGG in sentence.cues or sentence.names_an_input
    if word.cue is Cue.CONTAMINANT:
        return on_topic or sentence.names_an_input
    return on_topic and word.cue is Cue.CROP_INPUT


def _pairs(subject: Word, sentence: Sentence, on_topic: bool) -> Iterator[_Pair]:
    names_a_firm = any(firm.start == subject.end for firm in sentence.having(Cue.FIRM))
    vague = names_a_firm or (subject.cue is Cue.INPUT and not subject.sure and not on_topic)
    for fault in sentence.having(*_FAULTS, *_PREFIXES, Cue.HARM, Cue.PRESENT, Cue.USED):
        if max(fault.start - subject.end, subject.start - fault.end) > _REACH:
            continue
        if names_a_firm and fault.cue in (Cue.PENALTY, Cue.CRIME):
            continue  # 某饲料公司被罚 may be about its accounts or its chimney
        plain = fault.sure or (subject.cue in _TAINTS and fault.cue in (Cue.PRESENT, Cue.USED))
        weight = (1 if plain else _DOUBTFUL) * (_DOUBTFUL if vague else 1)
        for kind in _kinds(subject, fault, sentence):
            yield _Pair(subject, fault, kind, weight)


def _mere_mentions(subjects: list[Word], sentence: Sentence) -> Iterator[_Pair]:
    """Some substances are bad news by their very name."""
    if sentence.is_reported and sentence.cues.isdisjoint((Cue.CLEAR, Cue.CHECK)):
        yield from (_Pair(word, word, _TAINTS[word.cue], _DOUBTFUL) for word in subjects if word.cue in _TAINTS)


def _kinds(subject: Word, fault: Word, sentence: Sentence) -> Iterator[Kind]:
    if fault.cue in _PREFIXES:
        if fault.end == subject.start:
            yield _PREFIXES[fault.cue]
    elif fault.cue in _FAULTS:
        yield from _stated_kinds(subject, fault, sentence)
    elif fault.cue is Cue.HARM:
        if subject.cue is Cue.INPUT and subject.end <= fault.start and Cue.FINDING in sentence.cues:
            yield Kind.SUBSTANDARD
    elif subject.cue in _SUBSTANCES:
        yield from _substance_kinds(subject, fault, sentence)
    elif fault.sure and fault.cue is Cue.USED:
        yield Kind.BANNED
    elif fault.sure:
        yield Kind.RESIDUE if subject.cue is Cue.CROP_INPUT else Kind.SUBSTANDARD


def _stated_kinds(subject: Word, fault: Word, sentence: Sentence) -> Iterator[Kind]:
    yield _FAULTS[fault.cue]
    if subject.cue in (Cue.BANNED, *_LAWFUL) and fault.cue is Cue.SUBSTANDARD and not sentence.names_an_input:
        yield Kind.RESIDUE
    if subject.cue is Cue.BANNED:
        yield Kind.BANNED


def _substance_kinds(substance: Word, fault: Word, sentence: Sentence) -> Iterator[Kind]:
    if substance.cue is Cue.CONTAMINANT:
        yield Kind.SUBSTANDARD
        return
    if substance.cue not in _LAWFUL or (fault.cue is Cue.USED and fault.sure):
        yield Kind.BANNED
    elif fault.cue is Cue.USED and sentence.is_reported and sentence.cues.isdisjoint(_OF_THE_PRODUCT):
        yield Kind.RESIDUE  # giving a lawful drug is news only when someone exposes it
    if fault.cue is Cue.PRESENT and (substance.cue in _LAWFUL or not sentence.names_an_input):
        yield Kind.RESIDUE


def _is_test_result(pair: _Pair, sentence: Sentence) -> bool:
    """A named substance that was found, or that failed a sample."""
    return (
        pair.subject.cue in (Cue.DRUG, Cue.BANNED, Cue.ADULTERANT)
        and pair.fault.cue in (Cue.PRESENT, Cue.SUBSTANDARD)
        and pair.fault.sure
        and Cue.FINDING in sentence.cues
        and sentence.cues.isdisjoint((Cue.LOOKING_BACK, Cue.TALLY))
    )


def _credit(sentence: Sentence) -> float:
    witnessed = 1.0
    if Cue.FINDING not in sentence.cues and not {Cue.CHECK, Cue.SUBSTANDARD} <= sentence.cues:
        witnessed = 0.3 if Cue.EXPLAINING in sentence.cues else 0.7 if sentence.is_reported else 0.5
    return witnessed * prod(share for cue, share in _ASIDES.items() if cue in sentence.cues)
