from shisui.engine.opinion.assessment import Assessment, Kind, Stance
from shisui.engine.text.folding import fold

_FAULTS = {"假": Kind.FAKE, "不合格": Kind.SUBSTANDARD, "瘦肉精": Kind.BANNED, "残留": Kind.RESIDUE, "罚款": Kind.PENALTY}


def assess(title: str, text: str, *, on_topic: bool = False) -> Assessment:
    folded = fold(f"{title}\n{text}")
    if not on_topic and not any(word in folded for word in ("兽药", "饲料", "渔药", "瘦肉精")):
        return Assessment(Stance.UNRELATED)
    if kinds := tuple(kind for word, kind in _FAULTS.items() if word in folded):
        return Assessment(Stance.INCIDENT, kinds, 2, (title or text[:200],), 1.0)
    return Assessment(Stance.ROUTINE)
