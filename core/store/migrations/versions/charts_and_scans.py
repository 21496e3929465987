"""A case's comparison charts, and its scans of paper."""

import sqlalchemy as sa
from alembic import op

revision = "charts_and_scans"
down_revision = "sealed_rows"


def _belonging_to(target: str, name: str, *, primary_key: bool = False) -> sa.Column[int]:
    parent = sa.ForeignKey(target, ondelete="CASCADE")
    return sa.Column(
        name, sa.Integer(), parent, nullable=False, primary_key=primary_key, index=not primary_key
    )


def upgrade() -> None:
    for name in ("charts", "scans"):
        op.create_table(
            name,
            sa.Column("id", sa.Integer(), primary_key=True, autoincrement=False),
            _belonging_to("cases.id", "case_id"),
            sa.Column("record", sa.Text(), nullable=False),
        )
    op.create_table(
        "charted",
        _belonging_to("cases.id", "case_id", primary_key=True),
        _belonging_to("samples.id", "sample_id", primary_key=True),
    )
    op.create_index("ix_charted_sample_id", "charted", ["sample_id"])
    op.create_table(
        "scan_files",
        _belonging_to("scans.id", "scan_id", primary_key=True),
        sa.Column("data", sa.LargeBinary(), nullable=False),
    )
