"""Cross-validates the classifiers on a labelled file: `python -m bench.classification FILE.jsonl`.

Each line has `title`, `text` and `label`, which is a class or 非农. Every model is thrown away after its fold.
"""

import sys
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from shisui.engine.classify.evaluation import NOT_AGRICULTURAL, label_of, outcome, score, split
from shisui.engine.classify.fitting import fit_svm
from shisui.engine.classify.training import Example, Lesson, learn, lessons_from
from shisui.engine.lexicon.loading import built_in
from shisui.engine.text.jsonlines import read_lines

SVMS = {"SVM without the keyword rule": None, "SVM with the keyword rule": built_in()}


def examples(path: Path) -> Iterator[Example]:
    for line in read_lines(path):
        label = line.text("label")
        yield Example(line.text("title"), line.text("text"), label != NOT_AGRICULTURAL, label)


def outcomes(taught: list[Lesson], held_out: list[Lesson]) -> Iterator[tuple[str, tuple[str, str]]]:
    for name, keywords in SVMS.items():
        svm = fit_svm([one.counts for one in taught], [label_of(one.answer) for one in taught], keywords)
        for lesson in held_out if svm else ():
            margins = svm.margins(lesson.counts)
            yield name, (label_of(lesson.answer), max(margins, key=margins.get))
    for name, model in (("Default, untrained", None), ("Default with a trained model", learn(taught))):
        for lesson in held_out:
            yield name, outcome(lesson, model)


def main(path: Path) -> None:
    found = defaultdict(list)
    for fold in split(lessons_from(examples(path))):
        for name, pair in outcomes(*fold):
            found[name].append(pair)
    print("| Classifier | Precision | Recall | F | Accuracy |\n|---|---|---|---|---|")
    for name, pairs in found.items():
        scores = score(pairs)
        print(f"| {name} | {scores.precision:.3f} | {scores.recall:.3f} | {scores.f:.3f} | {scores.accuracy:.3f} |")


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(Path(sys.argv[1]))
