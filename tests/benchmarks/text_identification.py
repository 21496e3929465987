"""First places on real text, through the command line with its defaults.

Name corpora as arguments to run only those.
"""

import csv
import json
import subprocess
import sys
import tempfile

from core.evaluation.metrics import Rate
from tests.benchmarks.launch import LAUNCHER
from tests.benchmarks.markdown import print_table
from tests.corpora import corpus

# For each corpus, what is questioned and the column that pools it.
TASKS = {
    "poh-finger": [("POH finger, later day", None)],
    "iam-lines": [("IAM line", None), ("IAM page (pooled lines)", "document")],
    "digilets": [("DigiLeTs, one character", None)],
    "hanzi": [("Hanzi, five characters", "document"), ("Hanzi, one character", None)],
    "iam-pages": [("IAM page (one file)", None)],
}


def inktrace(*arguments):
    done = subprocess.run([*LAUNCHER, *map(str, arguments)], capture_output=True, text=True)
    if done.returncode:
        sys.exit(done.stderr)
    return done.stdout


def rank(workspace, manifest, pool_by):
    """How often the writer came first, was named, and another was named."""
    with manifest.open(encoding="utf-8", newline="") as file:
        writers = {row["path"]: row["writer"] for row in csv.DictReader(file)}
    pooling = ["--pool-by", pool_by] if pool_by else []
    output = inktrace("rank", "--workspace", workspace, "--manifest", manifest, "--json", *pooling)
    answers = [json.loads(line) for line in output.splitlines()]
    right = [answer["writer"] == writers[answer["files"][0]] for answer in answers]
    named = [answer["outcome"] == "candidate" for answer in answers]
    both = list(zip(right, named, strict=True))
    return Rate.of(right), Rate.of([r and n for r, n in both]), sum(n and not r for r, n in both)


def main():
    for name in sys.argv[1:] or TASKS:
        folder, rows = corpus(name), []
        with tempfile.TemporaryDirectory() as workspace:
            inktrace("enroll", "--workspace", workspace, "--manifest", folder / "known.csv")
            for title, pool_by in TASKS[name]:
                first, named, wrong = rank(workspace, folder / "questioned.csv", pool_by)
                shares = (f"{100 * rate.value:.2f}%" for rate in (first, named))
                rows.append((title, f"{first.count:,} of {first.total:,}", *shares, wrong))
        print_table(name, ("Questioned", "First", "Top-1", "Named", "Wrongly named"), rows)


if __name__ == "__main__":
    main()
