"""The schema. A change here needs a migration, and a new `HEAD` in `schema.py`.

Backup, restore and the audit cover every table. Write rows through `Change`, which seals them.
A row that belongs to a case, an item or a sample is its `_child_of`, and is removed with it.
"""

from sqlalchemy import (
    Boolean,
    Column,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    Text,
)

metadata = MetaData()


def _id(name: str = "id") -> Column[int]:
    return Column(name, Integer, primary_key=True, autoincrement=False)


def _texts(*names: str) -> list[Column[str]]:
    return [Column(name, Text, nullable=False) for name in names]


def _child_of(target: str, name: str, *, primary_key: bool = False) -> Column[int]:
    parent = ForeignKey(target, ondelete="CASCADE")
    return Column(name, parent, nullable=False, primary_key=primary_key, index=not primary_key)


# Ids come from here rather than from the database, so that none is ever used twice and a copy
# between SQLite and PostgreSQL has no sequences to mend.
counters = Table(
    "counters",
    metadata,
    Column("name", Text, primary_key=True),
    Column("value", Integer, nullable=False),
)

documents = Table(
    "documents",
    metadata,
    Column("section", Text, primary_key=True),
    Column("key", Text, primary_key=True),
    Column("derived", Boolean, nullable=False),
    Column("data", LargeBinary, nullable=False),
)

cases = Table(
    "cases",
    metadata,
    _id(),
    Column("token", Text, unique=True),
    *_texts("status", "search_text", "record"),
)

writers = Table(
    "writers",
    metadata,
    Column("code", Text, primary_key=True),
    *_texts("name", "name_key"),
    Column("population", Boolean, nullable=False),
    Column("case_id", ForeignKey("cases.id"), index=True),
    Index("ix_writers_name_key", "name_key"),
)

originals = Table(
    "originals",
    metadata,
    Column("sha256", Text, primary_key=True),
    Column("data", LargeBinary, nullable=False),
)

samples = Table(
    "samples",
    metadata,
    _id(),
    Column("writer", ForeignKey("writers.code")),
    Column("case_id", ForeignKey("cases.id"), index=True),
    Column("kind", Text),
    Column("simulation", Boolean, nullable=False),
    Column("sha256", ForeignKey("originals.sha256"), nullable=False, index=True),
    Column("part", Integer, nullable=False),
    *_texts("file_name", "read_options", "added_at"),
    *_texts("text", "session", "document", "device", "date", "origin"),
    *_texts("instrument", "software"),
    Index("ix_samples_writer", "writer", "kind", "simulation"),
    Index("ix_samples_kind", "kind", "case_id", "writer"),
)

# The points as first read, so that a later reader cannot change a frozen result.
points = Table(
    "points",
    metadata,
    _child_of("samples.id", "sample_id", primary_key=True),
    Column("data", LargeBinary, nullable=False),
)

models = Table(
    "models",
    metadata,
    Column("id", Text, primary_key=True),
    *_texts("kind", "fitted_at"),
    Column("method_version", Integer, nullable=False),
    Column("fitted_on", Integer, nullable=False),
    Column("data", LargeBinary, nullable=False),
)

galleries = Table(
    "galleries",
    metadata,
    Column("kind", Text, primary_key=True),
    # The revision grows by the number of samples that each change touches.
    Column("revision", Integer, nullable=False),
    Column("fitted_revision", Integer, nullable=False),
    Column("erased_revision", Integer, nullable=False),
    Column("model_id", ForeignKey("models.id")),
)

codes = Table(
    "codes",
    metadata,
    _child_of("models.id", "model_id", primary_key=True),
    _child_of("samples.id", "sample_id", primary_key=True),
    Column("data", LargeBinary, nullable=False),
    Index("ix_codes_sample_id", "sample_id"),
)

items = Table("items", metadata, _id(), _child_of("cases.id", "case_id"), *_texts("record"))

examinations = Table(
    "examinations",
    metadata,
    _id(),
    _child_of("items.id", "item_id"),
    Column("model_id", ForeignKey("models.id"), index=True),
    *_texts("record"),
    Column("background", LargeBinary, nullable=False),
)

explanations = Table(
    "explanations",
    metadata,
    _child_of("examinations.id", "examination_id", primary_key=True),
    *_texts("record"),
)

relied_on = Table(
    "relied_on",
    metadata,
    _child_of("examinations.id", "examination_id", primary_key=True),
    Column("sample_id", ForeignKey("samples.id"), primary_key=True, index=True),
)

charts = Table("charts", metadata, _id(), _child_of("cases.id", "case_id"), *_texts("record"))

# Outlasts the chart, since an issued report may show it.
charted = Table(
    "charted",
    metadata,
    _child_of("cases.id", "case_id", primary_key=True),
    _child_of("samples.id", "sample_id", primary_key=True),
    Index("ix_charted_sample_id", "sample_id"),
)

scans = Table("scans", metadata, _id(), _child_of("cases.id", "case_id"), *_texts("record"))

scan_files = Table(
    "scan_files",
    metadata,
    _child_of("scans.id", "scan_id", primary_key=True),
    Column("data", LargeBinary, nullable=False),
)

groupings = Table(
    "groupings",
    metadata,
    _child_of("cases.id", "case_id", primary_key=True),
    Column("kind", Text, primary_key=True),
    *_texts("record"),
)

grouped_known = Table(
    "grouped_known",
    metadata,
    _child_of("cases.id", "case_id", primary_key=True),
    Column("kind", Text, primary_key=True),
    _child_of("samples.id", "sample_id", primary_key=True),
    *_texts("record"),
    Index("ix_grouped_known_sample_id", "sample_id"),
)

reports = Table(
    "reports",
    metadata,
    Column("case_id", ForeignKey("cases.id"), primary_key=True),
    _id("version"),
    *_texts("issued_at", "issued_by", "sha256", "facts"),
    Column("pdf", LargeBinary, nullable=False),
)

log = Table(
    "log",
    metadata,
    _id("number"),
    Column("case_id", Integer, index=True),
    *_texts("time", "actor", "action", "facts", "wording_digest", "previous", "digest"),
)

log_wording = Table(
    "log_wording",
    metadata,
    Column("number", ForeignKey("log.number"), primary_key=True, autoincrement=False),
    Column("writer", Text, index=True),
    *_texts("wording"),
)

seals = Table("seals", metadata, Column("subject", Text, primary_key=True), *_texts("salt", "seal"))

searches = Table(
    "searches",
    metadata,
    Column("sha256", Text, primary_key=True),
    Column("number", ForeignKey("log.number"), primary_key=True),
)
