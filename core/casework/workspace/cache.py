"""What a process keeps in memory for everyone who acts on one workspace."""

from collections import defaultdict
from collections.abc import Hashable
from dataclasses import dataclass, field
from threading import Lock
from typing import TYPE_CHECKING

from core.ink.details import Kind

if TYPE_CHECKING:
    from core.casework.gallery.encoded import EncodedGallery
    from core.casework.workspace.jobs import Job


@dataclass(frozen=True, eq=False)
class Cache:
    galleries: "dict[Kind, EncodedGallery]" = field(default_factory=dict)
    """The shared gallery of each kind, ready to search."""
    case_galleries: "dict[Kind, tuple[Hashable, EncodedGallery]]" = field(default_factory=dict)
    """The same with one case's own suspects, beside the state that it was made from."""
    jobs: "dict[Hashable, Job]" = field(default_factory=dict)
    locks: defaultdict[str, Lock] = field(default_factory=lambda: defaultdict(Lock))

    def forget_galleries(self, kind: Kind) -> None:
        self.galleries.pop(kind, None)
        self.case_galleries.pop(kind, None)
