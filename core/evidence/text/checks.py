"""The checks of a text comparison: reasons to withhold the ratio, and cautions."""

import numpy as np

from core.evidence.method import Check, Withheld
from core.evidence.text.match import TextMatch
from core.evidence.text.references import Role
from core.features.measurements import NAMES
from core.matching.text.amounts import in_words
from core.matching.text.parameters import (
    FEWEST_OTHER_WRITERS,
    FEWEST_TESTED_WRITERS,
    INK_WANTED,
    KNOWN_INK_WANTED,
    LABOURED,
)
from core.results import Caution

_ONLY_A_LEAD = "The score is only a lead."
_MIXED = Caution(
    "mixed_pool",
    "The pooled parts differ as the writing of two people would.",
    "Examine them one by one.",
)
_MIRRORED = Caution(
    "mirrored",
    "One side looks far more like ordinary writing as a mirror image, so its y axis was probably "
    "read the wrong way.",
    "Correct its y axis and compare again.",
)


def _not_one_writing(match: TextMatch) -> Withheld | None:
    if match.others.mirrored:
        return Withheld("One side seems to have been read upside down.")
    if match.others.mixed:
        return Withheld(
            "The pooled parts seem to have more than one author, so no one ratio holds for them."
        )
    return None


def _no_fitting_population(match: TextMatch) -> Withheld | None:
    others = match.others
    if others.recorded_alike >= FEWEST_OTHER_WRITERS:
        untested = (
            f"Fewer than {FEWEST_TESTED_WRITERS} of the writers with the same script and kind of "
            "device as the known writing have two or more samples, so errors could not be "
            "measured."
        )
        return None if match.calibrator else Withheld(f"{untested} {_ONLY_A_LEAD}")
    otherwise = (
        " The rest were recorded on another kind of device or in another script, so they cannot "
        "be used: compared with them, any two people who share a device and a script look alike."
    )
    return Withheld(
        f"A ratio for text needs a population of {FEWEST_OTHER_WRITERS} or more other writers with "
        "the same script and kind of device as the known writing, and the gallery has "
        f"{others.recorded_alike or 'none'}."
        f"{otherwise * (others.other_writers > others.recorded_alike)} {_ONLY_A_LEAD}"
    )


def _foreign(match: TextMatch) -> Withheld | None:
    if not match.others.foreign:
        return None
    return Withheld(
        "The questioned writing was made on another kind of device, or in another script, than "
        "the population's writing. So the population cannot show how unusual its likeness to the "
        f"known writing is. {_ONLY_A_LEAD}"
    )


def _copies_only(match: TextMatch) -> Withheld | None:
    if not match.others.copies_only:
        return None
    return Withheld(
        "Both sides seem to say the same, and there is no known writing of other words. The same "
        f"words look alike whoever writes them. {_ONLY_A_LEAD}"
    )


def _beyond_the_trials(match: TextMatch) -> Withheld | None:
    if match.calibrator and match.question.ink < match.calibrator.least_ink:
        return Withheld(
            "There is far less writing than in any test of the method, so no ratio can be given."
        )
    return None


def _little_questioned(match: TextMatch) -> Caution | None:
    if match.question.ink >= INK_WANTED:
        return None
    return Caution(
        "little_ink",
        f"There is little questioned writing: {in_words(match.question.ink)}. Less than "
        f"{in_words(INK_WANTED)} is easily imitated, and often alike by chance.",
        "If it is a signature, correct its kind and compare again.",
    )


def _little_known(match: TextMatch) -> Caution | None:
    if match.known_ink >= KNOWN_INK_WANTED:
        return None
    return Caution(
        "few_references",
        f"There is little known writing to compare with: {in_words(match.known_ink)}. That is too "
        "little to show fully how a writer varies.",
    )


def _laboured(match: TextMatch) -> Caution | None:
    more = (match.question.template.traits - match.template.traits)[0] / np.log(LABOURED)
    slow = more[NAMES.index("relative_speed")] < -1
    tremulous = match.material.devices.same and more[NAMES.index("tremor")] > 1
    if not (slow or tremulous):
        return None
    return Caution(
        "slow_or_tremulous",
        f"The questioned writing is markedly {'slower' if slow else 'more tremulous'} than the "
        "known. That is common in disguise and imitation, and also comes with illness or posture.",
    )


def _outliers(match: TextMatch) -> Caution | None:
    if not (odd := np.count_nonzero(match.others.roles == Role.OUTLIER)):
        return None
    count = "1 known sample is" if odd == 1 else f"{odd} known samples are"
    return Caution(
        "misfit",
        f"{count} unlike this writer's others, and had no part in the score.",
        "Look at the known writing, and accept or exclude each such sample.",
    )


CHECKS: tuple[Check[TextMatch], ...] = (
    _not_one_writing,
    _no_fitting_population,
    _foreign,
    _copies_only,
    _beyond_the_trials,
    _little_questioned,
    _little_known,
    _laboured,
    lambda match: _MIXED if match.others.mixed else None,
    lambda match: _MIRRORED if match.others.mirrored else None,
    _outliers,
)
