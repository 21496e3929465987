"""Which of a writer's known samples a comparison rests on, and their terms against a question."""

from dataclasses import dataclass

import numpy as np

from core.ink.gallery import Item
from core.ink.sample import Flags, Floats, Integers
from core.matching.devices import DeviceJudgement, judge_devices
from core.matching.text.misfits import misfits
from core.matching.text.model import INK, StyleModel
from core.matching.text.question import Question
from core.matching.text.roster import Known, Roster, Standard
from core.matching.text.terms import SAME_TEXT, Panel
from core.results import HeldOut


@dataclass(frozen=True, eq=False)
class Selection:
    used: Flags
    held_out: tuple[HeldOut, ...]


def select(model: StyleModel, ids: Integers, codes: Floats, item: Item) -> Selection:
    excluded, dots = np.isin(ids, list(item.excluded)), ~(codes[:, INK] > 0)
    offered = ~excluded & ~dots
    odd = np.zeros(len(ids), bool)
    odd[offered] = misfits(model, codes[offered])
    odd &= ~np.isin(ids, list(item.accepted))
    held_out = [HeldOut(int(i), "The examiner left it out.") for i in ids[excluded]]
    held_out += [HeldOut(int(i), "The pen never moved in it.") for i in ids[dots & ~excluded]]
    held_out += [
        HeldOut(int(i), "It is unlike this writer's other known text.", misfit=True)
        for i in ids[odd]
    ]
    return Selection(offered & ~odd, tuple(held_out))


@dataclass(frozen=True, eq=False)
class Weighing:
    """A question against one writer."""

    terms: Floats
    """One row."""
    score: float
    panel: Panel
    """Of this writer alone."""
    devices: DeviceJudgement

    @property
    def by_same_text(self) -> bool:
        """Whether copies of the questioned text, this writer's and others', took part."""
        return bool(np.isfinite(self.terms[0, SAME_TEXT]).any())


def weigh(
    model: StyleModel, known: Known, rows: Integers, question: Question, standard: Standard
) -> Weighing:
    roster = Roster(model, known, rows, standard)
    terms, panel = roster.weigh(question, standard), roster.panel
    devices = judge_devices(question.hand.devices, panel.hands.devices, question.same_device)
    return Weighing(terms, float(standard.yardstick.scores(terms)[0]), panel, devices)
