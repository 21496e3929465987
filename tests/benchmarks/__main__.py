"""Rerun the benchmarks behind the documented figures, each in a process of its own."""

import argparse
import subprocess
import sys

GROUPS = {
    "speed": (
        "scale --rebuild",
        "signature_speed",
        "rank_speed",
        "text_scale",
        "grouping_speed",
        "published_speed",
        "manual",
        "formats",
        "viewer",
        "sheet",
        "sessions",
    ),
    "accuracy": (
        "signature_accuracy",
        "signature_accidents",
        "signature_search",
        "signature_comparability",
        "text_identification",
        "text_evidence",
        "text_populations",
        "grouping_accuracy",
        "grouping_text",
        "kutzner",
        "hasan",
    ),
}

parser = argparse.ArgumentParser(prog="python -m tests.benchmarks", description=__doc__)
parser.add_argument("group", nargs="?", choices=GROUPS, help="by default, both")
chosen = parser.parse_args().group
failed = []
for call in GROUPS[chosen] if chosen else sum(GROUPS.values(), ()):
    name, *arguments = call.split()
    print(f"\n## {name}\n", flush=True)
    if subprocess.run([sys.executable, "-m", f"tests.benchmarks.{name}", *arguments]).returncode:
        failed.append(name)
sys.exit(f"Failed: {', '.join(failed)}" if failed else 0)
