"""The sample that stands for each writer on a card."""

from collections.abc import Collection

from sqlalchemy import Connection, func, select

from core.ink.details import Kind
from core.store import tables as t


def first_of_kind(connection: Connection, writers: Collection[str], kind: Kind) -> dict[str, int]:
    """The id of each writer's first genuine sample of this kind, where they have one."""
    query = (
        select(t.samples.c.writer, func.min(t.samples.c.id))
        .where(t.samples.c.writer.in_(writers), t.samples.c.kind == kind, ~t.samples.c.simulation)
        .group_by(t.samples.c.writer)
    )
    return {writer: sample for writer, sample in connection.execute(query)}  # noqa: C416
