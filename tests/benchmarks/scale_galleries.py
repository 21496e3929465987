"""The galleries that are timed: real corpora, and synthetic writers who serve as load alone."""

import csv
import json
import shutil
import tempfile
from dataclasses import dataclass
from pathlib import Path

from core.casework import cases
from core.casework.workspace import Workspace
from core.demo.writers import SyntheticWriter
from core.formats.export import to_csv
from tests.benchmarks.launch import command
from tests.corpora import corpus

SAMPLES = 10
GALLERIES = Path(tempfile.gettempdir()) / "inktrace-scale"


@dataclass(frozen=True)
class Synthetic:
    kind: str
    writers: int

    @property
    def name(self):
        return f"{self.kind}-{self.writers}"

    def manifest(self):
        """Galleries of every size share the files, which are kept between runs."""
        manifest = GALLERIES / f"{self.kind}-files" / f"known-{self.writers}.csv"
        if not manifest.exists():
            manifest.parent.mkdir(parents=True, exist_ok=True)
            rows = ["path,writer,kind,session"]
            for writer in map(SyntheticWriter, range(1, self.writers + 1)):
                for n in range(SAMPLES):
                    path = self._written(writer, n, 1 + n % 2)
                    rows.append(f"{path.name},{writer.name},{self.kind},{1 + n % 2}")
            manifest.write_text("\n".join(rows) + "\n")
        return manifest

    def unseen(self, count):
        """Writers' names, each with a file that the gallery lacks."""
        # The log has grown since the last run, so its length names a session that is new.
        session = 2 + cases.log_head(Workspace.at(GALLERIES / self.name))[0]
        chosen = (SyntheticWriter(1 + n % self.writers) for n in range(count))
        return [(w.name, self._written(w, n, session)) for n, w in enumerate(chosen)]

    def _written(self, writer, n, session):
        is_text = self.kind == "text"
        sample = writer.text("", n, session) if is_text else writer.signature(n, session)
        path = GALLERIES / f"{self.kind}-files" / f"{writer.seed}-{session}-{n}.csv"
        path.write_bytes(to_csv(sample))
        return path


@dataclass(frozen=True)
class Real:
    name: str

    def manifest(self):
        return corpus(self.name) / "known.csv"

    def unseen(self, count):
        rows = _rows(corpus(self.name) / "questioned.csv")
        chosen = rows[:: len(rows) // count][:count]
        return [(row["writer"], corpus(self.name) / row["path"]) for row in chosen]


def _rows(manifest):
    with manifest.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def build(gallery, *, afresh=False):
    """Enrol it from files, as a laboratory would, unless that has been done. Gives the figures."""
    workspace, manifest = GALLERIES / gallery.name, gallery.manifest()
    record = workspace / "enrolment.json"
    if afresh or not record.exists():
        shutil.rmtree(workspace, ignore_errors=True)
        record.write_text(json.dumps(command(workspace, "enroll", "--manifest", manifest)))
    seconds, memory = json.loads(record.read_text())
    return {
        "Bulk enrolment: seconds": seconds,
        "Bulk enrolment: files a second": len(_rows(manifest)) / seconds,
        "Bulk enrolment: peak memory (GB)": memory,
        "Bulk enrolment: database (GB)": (workspace / "inktrace.db").stat().st_size / 2**30,
    }
