"""The demo's material: a small laboratory's known writing, questioned samples, forms and a note."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from core.demo.writers import SyntheticWriter
from core.ink.details import Details, Kind
from core.ink.sample import Sample

WRITERS = 30
DATES = {1: "2024-03-04", 2: "2024-04-15", 3: "2024-06-03"}
"""Of each session. Known writing comes from the first two, questioned from the third."""
DEVICE = "Synthetic pad"
QUESTIONED_DETAILS = Details(device=DEVICE, date=DATES[3])
SIGNATURES = 5
LINES = 3
SIMULATIONS = 2
PRESCRIBED = ("five", "key", "sum")
COPIES = {1: 3, 2: 2}
"""Of each prescribed word, by session: five in all, one for each fold of a cross-validation."""
NOTE = "leave the money behind the garden bridge tonight"
DICTATIONS = 3


@dataclass(frozen=True)
class KnownExample:
    name: str
    """A relative file name without its ending."""
    writer: str
    kind: Kind
    sample: Sample
    details: Details
    simulation: bool = False


@dataclass(frozen=True)
class QuestionedExample:
    name: str
    title: str
    truth: str
    """How it was really made, to set beside the finding."""
    writer: str
    """Whose writing it is or imitates; empty for a writer outside the gallery."""
    kind: Kind
    sample: Sample
    simulation: bool = False
    details: Details = QUESTIONED_DETAILS


FORMS_TRUTH = (
    "Of one sales agent's forms, most bear the name of Synthetic 04. Five of those are genuine, "
    "ten are by two imitators, and one was pasted from a known signature. A single signature of "
    "another customer is on four forms."
)


def known_writing(writers: int = WRITERS) -> Iterator[KnownExample]:
    for seed in range(1, writers + 1):
        yield from _writing_of(SyntheticWriter(seed))


def questioned_writing() -> tuple[QuestionedExample, ...]:
    signer, author, stranger = SyntheticWriter(4), SyntheticWriter(9), SyntheticWriter(WRITERS + 1)
    return (
        QuestionedExample(
            "genuine-signature",
            "Genuine signature",
            f"Signed by {signer.name}, weeks after the known signatures.",
            signer.name,
            "signature",
            signer.signature(session=3),
        ),
        QuestionedExample(
            "simulated-signature",
            "Simulated signature",
            f"Another hand's imitation of the signature of {signer.name}.",
            signer.name,
            "signature",
            signer.simulation(SIMULATIONS),
            simulation=True,
        ),
        QuestionedExample(
            "absent-writer",
            "Absent writer",
            "Signed by a writer who is not in the gallery.",
            "",
            "signature",
            stranger.signature(session=3),
        ),
        QuestionedExample(
            "line-of-text",
            "Line of text",
            f"Written by {author.name}, in words that the known writing does not hold.",
            author.name,
            "text",
            author.text("leave the papers at my door", session=3),
        ),
    )


def heap_of_forms() -> list[QuestionedExample]:
    """The signatures on one sales agent's forms, shuffled as they would be received."""
    customer, others = SyntheticWriter(4), [SyntheticWriter(WRITERS + n) for n in (2, 3, 4)]
    pasted, known = others[0].signature(session=3), customer.signature(2, session=1)
    ended_early = pasted.subset(np.arange(len(pasted)) < 0.85 * len(pasted))
    made = [
        *((customer, "Genuine", customer.signature(n, session=3)) for n in range(1, 6)),
        *((customer, "First imitator", customer.simulation(3, n)) for n in range(6)),
        *((customer, "Second imitator", customer.simulation(4, n)) for n in range(4)),
        (customer, "Pasted from a known signature", _placed(known, 0.8)),
        *((other, "Genuine", other.signature(session=3)) for other in others),
        (others[0], "The same file again", pasted),
        (others[0], "Pasted, larger", _placed(pasted, 1.3)),
        (others[0], "Pasted, without its end", _placed(ended_early, 1.0)),
    ]
    order = np.random.default_rng(0).permutation(len(made))
    return [
        QuestionedExample(
            f"forms/form-{number:02d}",
            f"Form {number}",
            truth,
            signer.name,
            "signature",
            sample,
            simulation="imitator" in truth,
        )
        for number, (signer, truth, sample) in enumerate((made[index] for index in order), 1)
    ]


def anonymous_note() -> tuple[QuestionedExample, list[KnownExample]]:
    """A note, and its author's known writing: the note at dictation, and lines of other words."""
    author = SyntheticWriter(WRITERS + 5)
    truth = f"Written by the suspect, {author.name}, who later wrote it again at dictation."
    written = author.text(NOTE, session=3)
    note = QuestionedExample(
        "anonymous-note", "Anonymous note", truth, author.name, "text", written
    )
    details = Details(session="2", device=DEVICE, origin="request")
    samples = {f"dictated-{n + 1}": author.text(NOTE, n, session=2) for n in range(DICTATIONS)}
    lines = [known for known in _writing_of(author) if "-line-" in known.name]
    dictated = [KnownExample(n, author.name, "text", s, details) for n, s in samples.items()]
    return note, dictated + lines


def _placed(sample: Sample, scale: float) -> Sample:
    return replace(sample, x=(scale * sample.x + 12).round(2), y=(scale * sample.y + 7).round(2))


def _writing_of(writer: SyntheticWriter) -> Iterator[KnownExample]:
    def known(name: str, kind: Kind, sample: Sample, session: int, **stated: str) -> KnownExample:
        details = Details(session=str(session), date=DATES[session], device=DEVICE, **stated)
        return KnownExample(
            f"{writer.name}/session-{session}-{name}", writer.name, kind, sample, details
        )

    for session, copies in COPIES.items():
        origin = "collected" if session == 1 else "request"
        for n in range(SIGNATURES):
            sample = writer.signature(n, session)
            yield known(f"signature-{n + 1}", "signature", sample, session, origin=origin)
        for n in range(LINES):
            sample = writer.text(n=n, session=session)
            yield known(f"line-{n + 1}", "text", sample, session, origin=origin)
        for word in PRESCRIBED:
            for n in range(copies):
                sample = writer.text(word, n, session)
                yield known(f"{word}-{n + 1}", "text", sample, session, origin="request", text=word)
    for n in range(SIMULATIONS):
        name, details = f"{writer.name}/simulation-{n + 1}", Details(device=DEVICE)
        yield KnownExample(
            name, writer.name, "signature", writer.simulation(n), details, simulation=True
        )
