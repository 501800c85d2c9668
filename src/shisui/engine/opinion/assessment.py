from dataclasses import dataclass
from enum import StrEnum


class Stance(StrEnum):
    INCIDENT = "incident"
    ROUTINE = "routine"  # about farm inputs, but reporting no fault
    DENIAL = "denial"
    ALL_CLEAR = "all_clear"
    OUT_OF_SCOPE = "out_of_scope"  # a fault in human drugs or food additives
    UNRELATED = "unrelated"


class Kind(StrEnum):
    FAKE = "fake"
    SUBSTANDARD = "substandard"
    BANNED = "banned"
    RESIDUE = "residue"
    RECALL = "recall"
    PENALTY = "penalty"
    GOUGING = "gouging"


@dataclass(frozen=True)
class Assessment:
    stance: Stance
    kinds: tuple[Kind, ...] = ()
    severity: int | None = None  # from 1 to 3, for an incident
    sentences: tuple[str, ...] = ()  # those that show the stance, as written
    score: float = 0.0  # from 0 to 1; an incident from 0.5 up

    @property
    def opinion(self) -> Stance | None:
        """Incident, routine for any other news of farm inputs, or None."""
        if self.stance in (Stance.UNRELATED, Stance.OUT_OF_SCOPE):
            return None
        return Stance.INCIDENT if self.stance is Stance.INCIDENT else Stance.ROUTINE
