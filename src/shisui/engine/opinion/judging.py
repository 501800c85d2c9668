"""Whether a text reports a quality incident in farm inputs. See docs/opinion.md."""

from collections.abc import Iterable

from shisui.engine.opinion.assessment import Assessment, Kind, Stance
from shisui.engine.opinion.claims import Claim, claims_in
from shisui.engine.opinion.sentences import Sentence, sentences_in
from shisui.engine.opinion.vocabulary import Cue, cues_in
from shisui.engine.text.folding import fold_characters, strip_pinyin

_READ_CHARACTERS = 30_000
_TITLE_CHARACTERS = 200
_LEAD_CHARACTERS = 300
_SHOWN_SENTENCES = 3
_ENOUGH = 0.9  # the evidence that makes an incident
_SUBJECTS = frozenset((Cue.INPUT, Cue.DRUGS, Cue.DRUG, Cue.BANNED, Cue.ADULTERANT, Cue.HUMAN))
_WRONGS = frozenset((Cue.FAKE, Cue.SUBSTANDARD, Cue.RECALL, Cue.PENALTY, Cue.CRIME))


def assess(title: str, text: str, *, on_topic: bool = False) -> Assessment:
    """`on_topic` is for a centre's own topic, whose keywords have already settled the subject."""
    title = " ".join(strip_pinyin(title[:_TITLE_CHARACTERS]).split())
    written = f"{title}\n{strip_pinyin(text.lstrip()[:_READ_CHARACTERS])}"
    folded = fold_characters(written)
    named = cues_in(folded, _SUBJECTS)
    sentences = list(sentences_in(folded)) if on_topic or named - {Cue.HUMAN} else []
    claims = list(claims_in(sentences, on_topic=on_topic))
    if not (claims or on_topic):
        return Assessment(Stance.OUT_OF_SCOPE if Cue.HUMAN in named and _blames_others(folded) else Stance.UNRELATED)

    headline = [sentence for sentence in sentences if sentence.start < len(title)] or sentences[:1]
    evidence = _evidence(claims, headline, len(title))
    score = round(evidence / (evidence + _ENOUGH), 3)
    if denials := _denials(sentences, headline, evidence):
        return Assessment(Stance.DENIAL, sentences=_quoted(denials, written))
    if evidence >= _ENOUGH:
        alleging = sorted((claim for claim in claims if claim.weight), key=lambda claim: -claim.weight)
        firm = [claim for claim in alleging if claim.weight >= alleging[0].weight / 2]
        kinds = tuple(kind for kind in Kind if any(kind in claim.kinds for claim in firm))
        shown = _quoted((claim.sentence for claim in firm), written)
        return Assessment(Stance.INCIDENT, kinds, _severity(kinds, firm), shown, score)
    if cleared := [claim.sentence for claim in claims if claim.clears]:
        return Assessment(Stance.ALL_CLEAR, sentences=_quoted(cleared, written), score=score)
    return Assessment(Stance.ROUTINE, score=score)


def _blames_others(folded: str) -> bool:
    lead = folded[:_LEAD_CHARACTERS]
    return bool(cues_in(lead, _WRONGS)) and Cue.HUMAN in cues_in(lead, _SUBJECTS)


def _evidence(claims: list[Claim], headline: list[Sentence], title_end: int) -> float:
    weights = sorted((claim.weight * _prominence(claim.sentence, title_end) for claim in claims), reverse=True)
    evidence = sum(weight * 0.75**rank for rank, weight in enumerate(weights))
    heading = [claim for claim in claims if claim.sentence in headline]
    if not any(claim.weight >= 0.5 for claim in heading):
        if title_end and any(claim.clears for claim in heading):
            evidence *= 0.3
        elif any(each.having(Cue.CAMPAIGN, Cue.ADVICE) and Cue.FINDING not in each.cues for each in headline):
            evidence *= 0.6
    if not any(claim.weight and claim.sentence.is_reported for claim in claims):
        evidence *= 0.5  # nobody is said to have found any of it
    return evidence


def _prominence(sentence: Sentence, title_end: int) -> float:
    if sentence.start < title_end:
        return 2
    return 1 if sentence.start < title_end + _LEAD_CHARACTERS else 0.7


def _denials(sentences: list[Sentence], headline: list[Sentence], evidence: float) -> list[Sentence]:
    """A denial quotes the charge, so it wins when it leads the text or refutes a rumour."""
    denials = [
        sentence for sentence in sentences if any(not sentence.negates(word) for word in sentence.having(Cue.DENIAL))
    ]
    leads = any(sentence in headline for sentence in denials)
    refuted = any(word.sure for sentence in denials for word in sentence.having(Cue.DENIAL))
    rumoured = any(Cue.RUMOUR in sentence.cues for sentence in sentences)
    return denials if leads or (evidence and refuted and rumoured) else []


def _severity(kinds: tuple[Kind, ...], claims: list[Claim]) -> int:
    cues = {word.cue for claim in claims for word in claim.sentence.words if not claim.sentence.negates(word)}
    if Kind.BANNED in kinds or cues & {Cue.HARM, Cue.CRIME}:
        return 3
    return 2 if Cue.WIDE in cues or {Kind.FAKE, Kind.RESIDUE, Kind.RECALL} & set(kinds) else 1


def _quoted(sentences: Iterable[Sentence], written: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys(written[each.start : each.end].strip() for each in sentences))[:_SHOWN_SENTENCES]
