"""A salted seal for every row, and a sample's instrument and software."""

import sqlalchemy as sa
from alembic import op

revision = "sealed_rows"
down_revision = "0001"


def upgrade() -> None:
    op.create_table(
        "seals",
        sa.Column("subject", sa.Text(), primary_key=True),
        sa.Column("salt", sa.Text(), nullable=False),
        sa.Column("seal", sa.Text(), nullable=False),
    )
    for name in ("instrument", "software"):
        op.add_column("samples", sa.Column(name, sa.Text(), nullable=False, server_default=""))
