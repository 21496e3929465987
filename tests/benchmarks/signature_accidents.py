"""What accidents do to genuine signatures and simulations, and how many edited copies are caught.

    python -m tests.benchmarks.signature_accidents

Out of fold, against each writer's first five signatures. Every writer of SVC2004 task 2 gives two
later genuine signatures and two simulations, and every other writer of SUSIG and `nfi` one of each.
The accidents are written apart from those that training uses.
"""

from math import log10

import numpy as np

from core.evidence.parameters import LEAST_SUPPORT
from tests.benchmarks.markdown import print_table
from tests.benchmarks.signature_corpus import Claims, log10_ratio, per_cent, unseen_by, writers
from tests.evidence.signature import alterations as alter


def alone(change):
    return lambda sample, another: change(sample)


def saved(**how):
    return alone(lambda sample: alter.through_a_file(sample, **how))


def part(start, stop):
    return alone(lambda sample: alter.stretch(sample, start, stop))


# For each row: what befalls the questioned signature, and what the known ones are.
same = alone(lambda sample: sample)
ACCIDENTS = {
    "None": (same, list),
    "A stray point, a width away": (alone(alter.with_a_stray_point), list),
    "A spike within a stroke": (alone(alter.with_a_spike), list),
    "A tap 2 s before signing": (alone(alter.with_a_tap), list),
    "A rest of 1 s at the end": (alone(alter.with_a_rest), list),
    "A last row of zeros": (saved(edit=lambda rows: [*rows, [0] * len(rows[0])]), list),
    "Rows newest first": (saved(edit=lambda rows: rows[::-1]), list),
    "Time in ticks of 100 ns": (saved(time=lambda t: np.round(t * 1e7), heading="time"), list),
    "Time rounded to 0.1 s": (saved(time=lambda t: t.round(1), heading="time_s"), list),
    "A tap before every known one": (same, lambda known: [*map(alter.with_a_tap, known)]),
    "One reference resampled": (same, lambda known: [alter.at_rate(known[0]), *known[1:]]),
    "The last tenth cut off": (part(0, 0.9), list),
    "The last third cut off": (part(0, 0.67), list),
    "The second half selected": (part(0.5, 1), list),
    "A large stroke left out": (alone(alter.some_strokes), list),
    "Signed twice": (alter.signed_twice, list),
    "None, with one reference": (same, lambda known: known[:1]),
    "That one enrolled again at 125 Hz": (same, lambda known: [known[0], alter.at_rate(known[0])]),
}
COPIES = {
    "The last tenth cut off": lambda sample: alter.stretch(sample, 0, 0.9),
    "A dot added": alter.with_a_stray_point,
    "Smoothly warped by 6%": alter.warped,
    "Retraced at even speed": alter.at_even_speed,
    "Resampled to 125 Hz": alter.at_rate,
    "Cut, turned and resampled": lambda s: alter.at_rate(
        alter.turned(alter.stretch(s, 0, 0.8), 10)
    ),
    "Warped and resampled": lambda sample: alter.at_rate(alter.warped(sample)),
}


def everyone():
    others = (w for name in ("susig", "susig-blind", "nfi") for w in writers(name)[::2] if w.later)
    return [*((w, 2) for w in writers("svc2004-task2")), *((w, 1) for w in others)]


def log10_ratios(change, choose):
    """Of the genuine and of the simulations; NaN where withheld."""
    genuine, simulated = [], []
    for writer, each in everyone():
        claims = Claims(unseen_by(writer.fold), choose(writer.known))
        for found, samples in ((genuine, writer.later), (simulated, writer.simulations)):
            for at, sample in enumerate(samples[:each]):
                found.append(log10_ratio(claims(change(sample, samples[at - 1]))))
    return np.array(genuine), np.array(simulated)


def accident(name):
    genuine, simulated = log10_ratios(*ACCIDENTS[name])
    supported = genuine >= log10(LEAST_SUPPORT)
    shares = (supported, genuine <= -1, np.isnan(genuine), simulated >= 1, np.isnan(simulated))
    return name, *map(per_cent, shares)


def edited_copy(name):
    flagged, supported = [], []
    for writer, _ in everyone():
        found = Claims(unseen_by(writer.fold), writer.known)(COPIES[name](writer.known[2]))
        flagged.append(bool(found.copy_notice))
        supported.append(log10_ratio(found) >= log10(LEAST_SUPPORT))
    return name, per_cent(flagged), per_cent(supported)


def main():
    genuine = ("Genuine with support", "At 1/10 or less", "Withheld")
    header = ("Accident", *genuine, "Simulations at 10 or more", "Withheld")
    print_table("Accidents", header, map(accident, ACCIDENTS))
    print_table("Copies", ("Edit", "Flagged", "Unflagged, with support"), map(edited_copy, COPIES))


if __name__ == "__main__":
    main()
