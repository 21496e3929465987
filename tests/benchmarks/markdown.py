"""Benchmarks print Markdown, ready for the docs."""

from itertools import chain


def print_table(title, header, rows):
    print(f"\n### {title}\n")
    for cells in chain((header, ["---"] * len(header)), rows):
        print("|", " | ".join(map(str, cells)), "|", flush=True)
