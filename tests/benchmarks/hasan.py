"""Hasan et al. 2022, Tables 3 to 6, on DigiLeTs, and on SVC2004 for the pen angles."""

from core.evaluation.experiment.design import Design
from core.evaluation.experiment.run import run_experiment
from core.published.recipe import Recipe
from tests.benchmarks.markdown import print_table
from tests.benchmarks.published_material import (
    gallery_of,
    measured,
    result_of,
    top_1,
)

WRITERS = 33
"""As many as the paper has: the first in the corpus."""
PLAIN, SELECTED = Recipe("hasan", "none", "svm"), Recipe("hasan", "sffs", "svm")
CONNECTED = {2: 99.4, 3: 99.6, 4: 99.4}
TOP = {5: (96.2, 99.0), 10: (96.5, 97.7), 20: (96.2, 97.4), 40: (95.5, 96.9), 62: (93.9, 94.3)}
WITHOUT_ANGLES = ("speed", "acceleration", "pressure", "pressure change")


def text_dependent(characters):
    result = result_of(characters, Design(PLAIN, "per-text"))
    cells = [f"{text} {100 * found.share.value:.1f}" for text, found in result.by_text.items()]
    rows = [
        (f"{at + 1} to {min(at + 8, len(cells))}", ", ".join(cells[at : at + 8]))
        for at in range(0, len(cells), 8)
    ]
    title = f"Each character, 5 folds: top-1, %. Together: {result.accuracy}"
    print_table(title, ["Places", "Characters"], rows)


def connected(characters):
    def cells(count):
        result = result_of(characters, Design(PLAIN, "connected", count))
        chosen = next(iter(result.svm_settings))
        return count, f"{top_1(result)} ({CONNECTED[count]})", " ".join(result.picked_texts), chosen

    header = ["Characters", "Top-1, % (the paper's)", "Picked in some fold", "Usual SVM"]
    print_table("Connected characters, 5 folds", header, map(cells, CONNECTED))


def text_independent(characters):
    def rows():
        for count, published in TOP.items():
            designs = (Design(recipe, "top-texts", count) for recipe in (PLAIN, SELECTED))
            ours = (top_1(result_of(characters, design)) for design in designs)
            title = f"Top {count}" if count < 62 else "All 62 (the paper's 72)"
            yield title, *(f"{a} ({b})" for a, b in zip(ours, published, strict=True))
        designs = (Design(recipe, "unseen-texts") for recipe in (PLAIN, SELECTED))
        yield "Unseen characters", *(top_1(result_of(characters, design)) for design in designs)

    header = ["Characters", "Without SFFS", "With SFFS"]
    print_table("Text-independent, 70/30: top-1, % (the paper's)", header, rows())


def pen_angles(signatures):
    sets = {
        "All 40": (),
        "Without the pen angles": WITHOUT_ANGLES,
        "Pen angles only": ("pen angles",),
    }

    def cells(title):
        recipe = Recipe("hasan", "none", "svm", sets[title])
        designs = (Design(recipe, protocol) for protocol in ("per-text", "apart"))
        return title, *(top_1(result_of(signatures, design)) for design in designs)

    header = ["Features", "5 folds", "Sessions kept apart"]
    print_table("SVC2004 task 2: top-1, %", header, map(cells, sets))
    result = run_experiment(signatures, Design(SELECTED, "hold-out"))
    kept = [feature.label for feature in result.findings.ranking if feature.selected]
    print(f"\nWith SFFS, 66% hold-out: {result.accuracy}. It kept {len(kept)}: {', '.join(kept)}.")


def main():
    signatures = measured(gallery_of("svc2004-task2", lambda s: not s.simulation), "hasan")
    signatures.table["text"] = "signature"
    pen_angles(signatures)

    seen = {}
    first = gallery_of("digilets", lambda s: seen.setdefault(s.writer, len(seen)) < WRITERS)
    characters = measured(first, "hasan")
    text_dependent(characters)
    connected(characters)
    text_independent(characters)


if __name__ == "__main__":
    main()
