"""A case's groupings, and what they found of known samples."""

import sqlalchemy as sa
from alembic import op

revision = "case_groupings"
down_revision = "opinions"


def _key(name: str, target: str) -> sa.Column[int]:
    parent = sa.ForeignKey(target, ondelete="CASCADE")
    return sa.Column(name, sa.Integer(), parent, nullable=False, primary_key=True)


def upgrade() -> None:
    for table, keys in (("groupings", []), ("grouped_known", [_key("sample_id", "samples.id")])):
        op.create_table(
            table,
            _key("case_id", "cases.id"),
            sa.Column("kind", sa.Text(), primary_key=True),
            *keys,
            sa.Column("record", sa.Text(), nullable=False),
        )
    op.create_index("ix_grouped_known_sample_id", "grouped_known", ["sample_id"])
