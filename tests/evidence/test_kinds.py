from core.demo.writers import SyntheticWriter
from core.evidence.kinds import is_running_text
from core.evidence.signature.method import SignatureMethod
from core.evidence.system import EvidenceSystem
from core.ink.details import Writing
from core.ink.gallery import Gallery, Item


def test_lines_are_running_text_and_signatures_are_not():
    writers = [SyntheticWriter(seed) for seed in range(1, 9)]
    assert all(is_running_text(writer.text()) for writer in writers)
    assert not any(is_running_text(writer.signature(0)) for writer in writers)


def test_lines_that_were_enrolled_as_signatures_are_not_called_simulations():
    writer = SyntheticWriter(1)
    said = ("pack my box with five dozen jugs", "we left the quiet village at dawn")
    gallery = Gallery.of([Writing(writer.text(words)) for words in said], ["a", "a"])
    questioned = Item((Writing(writer.text("her brother keeps bees and a goat")),))
    found = EvidenceSystem.fit(SignatureMethod(), gallery).verify(questioned, "a").comparison
    assert (found.outcome, found.ratios) == ("insufficient", ())
    assert "look like lines of text" in found.reason
