"""A grouping with its labels, in the words that the page, the command and the report share."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from string import ascii_uppercase

from core.grouping.result import CopiedPair, Group, Grouping, KnownFinding, groups_of_writer
from core.plurals import counted, listed

LEAD = (
    "A group is a lead for an examiner to follow. It has no likelihood ratio, and does not show "
    "that one person wrote its items. Nor do separate groups show that there were two writers: "
    "one person's writing often differs with the day, the posture or the device."
)
NAMES = (
    "Only signatures of the same form can be compared. Nothing here says whether signatures in "
    "different names, or of different forms, are by one hand or by several."
)
COPIES = (
    "Nobody writes twice exactly alike, so a copy repeats one recording. The software cannot tell "
    "which file came first, who made the copy, or why."
)


@dataclass(frozen=True)
class NamedKnown:
    """A known sample's finding, with what to call the sample and its writer."""

    sample: int
    writer: str
    file_name: str
    finding: KnownFinding

    @property
    def title(self) -> str:
        return f"the known sample {self.file_name} of {self.writer}"


@dataclass(frozen=True)
class Findings:
    """A grouping at one threshold. `labels` has one for each member."""

    grouping: Grouping
    labels: Sequence[str]
    known: Sequence[NamedKnown] = ()
    threshold: float = 0.0

    @cached_property
    def groups(self) -> list[Group]:
        """Including those of one member."""
        return self.grouping.groups(self.threshold)

    @cached_property
    def numbered(self) -> list[Group]:
        """The groups of two or more, the largest first."""
        return [group for group in self.groups if group.number]

    @cached_property
    def writers(self) -> dict[Group, list[str]]:
        """For each group that known writing falls in, the writers."""
        by_writer, found = defaultdict(list), defaultdict(list)
        for known in self.known:
            by_writer[known.writer].append(known.finding)
        for writer, findings in by_writer.items():
            for group in groups_of_writer(self.groups, findings, self.threshold):
                found[group].append(writer)
        return dict(found)

    @cached_property
    def of_note(self) -> list[Group]:
        """The numbered groups, and then single members that known writing matches."""
        single = (group for group in self.groups if not group.number)
        noted = (g for g in single if g in self.writers or g.members[0] in self.known_copies)
        return [*self.numbered, *noted]

    @cached_property
    def alone(self) -> list[int]:
        """The members of no such group."""
        noted = set(self.of_note)
        return [group.members[0] for group in self.groups if group not in noted]

    @cached_property
    def known_copies(self) -> dict[int, NamedKnown]:
        """For each member that repeats a known sample, or copies one that does, that sample."""
        first = self.grouping.copy_of
        by_set = {first.get(m, m): known for known in self.known for m in known.finding.copies}
        found = {
            member: by_set.get(first.get(member, member)) for member in range(len(self.labels))
        }
        return {member: known for member, known in found.items() if known}

    def signature_of(self, tree: int | None) -> str:
        """The letter of a tree of signatures: A to Z, then AA and so on. Empty for text."""
        if tree is None or self.grouping.kind != "signature":
            return ""
        letters = len(ascii_uppercase)
        before = self.signature_of(tree // letters - 1) if tree >= letters else ""
        return before + ascii_uppercase[tree % letters]

    def named(self, members: Sequence[int], most: int | None = None) -> str:
        return listed([self.labels[member] for member in members], most=most)

    def copy_sentence(self, pair: CopiedPair) -> str:
        return repeats(self.labels[pair.later], self.labels[pair.earlier], pair.changes)

    def copy_caption(self, member: int) -> str:
        """A few words for a member that is a copy. Empty for any other."""
        if member in self.grouping.copy_of:
            return f"repeats {self.labels[self.grouping.copy_of[member]]}"
        return "repeats known writing" * (member in self.known_copies)

    def pair_sentence(self, first: int, second: int) -> str:
        """How two members stand to each other."""
        both, copy_of = self.named((first, second)), self.grouping.copy_of
        one, other = (next(g for g in self.groups if m in g.members) for m in (first, second))
        if copy_of.get(first, first) == copy_of.get(second, second):
            return f"{both} are the same recording."
        if one is other:
            return f"{both} are both in group {one.number}."
        if one.tree is None or other.tree is None:
            return f"{both} could not be compared."
        if one.tree != other.tree:
            return (
                f"{both} seem to be different signatures, so nothing can be said on whether "
                "one person wrote both."
            )
        return (
            f"{both} are not in one group at this threshold. That does not show that two "
            "people wrote them."
        )

    def unplaced_sentence(self) -> str:
        """Of writers whose known writing could be compared, but falls in no group. May be empty."""
        placed = {writer for writers in self.writers.values() for writer in writers}
        compared = {known.writer for known in self.known if known.finding.tree is not None}
        if not compared - placed:
            return ""
        return (
            f"The known writing of {listed(sorted(compared - placed), most=8)} could be compared, "
            "but falls in no group. That does not exclude anyone: writing from another day often "
            "falls outside its writer's group."
        )

    def summary(self) -> list[str]:
        """What was found, in a few sentences."""
        grouping, copy_of = self.grouping, self.grouping.copy_of
        things = counted(grouping.size, "signature" if grouping.kind == "signature" else "text")
        copies = "none repeats the recording of another"
        if copy_of:
            verb = "repeats" if len(copy_of) == 1 else "repeat"
            copies = f"{len(copy_of):,} {verb} the recording of another"
        sentences = [f"Of {things}, {copies}."]
        if count := len(self.known_copies):
            verb = "repeats" if count == 1 else "repeat"
            sentences.append(f"{count:,} {verb} a recording that is among the known writing.")
        if grouping.errors:
            alone, groups = (
                len(self.groups) - len(self.numbered),
                counted(len(self.numbered), "group"),
            )
            rest = f", with {alone:,} on {'its' if alone == 1 else 'their'} own" * bool(alone)
            none = "No two are alike enough to be grouped."
            sentences.append(
                f"The {grouping.size:,} make {groups}{rest}." if self.numbered else none
            )
        return sentences

    def limits(self) -> list[str]:
        """What to keep in mind about this material."""
        notes = list(self.grouping.notes)
        if slight := self.grouping.too_little:
            notes.append(f"There is too little writing to compare in {self.named(slight, 8)}.")
        return notes

    def error_sentences(self) -> list[str]:
        """The measured error at the threshold. Empty where nothing was grouped by hand."""
        if not self.grouping.errors:
            return []
        counts = self.grouping.error_at(self.threshold)
        return [
            f"In trials at this threshold, {counts.wrongly_joined:,} of {counts.joined:,} pairs "
            f"that were joined ({1 - counts.precision:.1%}) were by different hands, and "
            f"{1 - counts.recall:.0%} of the pairs by one hand were not joined.",
            f"Where every sample was by a different hand, {counts.lone_grouped:,} of "
            f"{counts.lone:,} ({counts.lone_grouped / max(counts.lone, 1):.0%}) were still put "
            "in a group.",
            f"The trials used {self.grouping.error_source}. Other material may give other rates.",
        ]


def repeats(copy: str, original: str, changes: Sequence[str]) -> str:
    """That two things are one recording, and what differs."""
    return f"{copy} is the same recording as {original}, {listed(changes) or 'unchanged'}."
