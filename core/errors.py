"""Faults whose message is written for the examiner and is shown without a traceback."""


class InkTraceError(Exception):
    """The message names the cause and, where there is one, the remedy."""


class InputError(InkTraceError):
    """A file, a manifest or a typed value cannot be used."""


class WorkspaceError(InkTraceError):
    """The workspace cannot be read or written."""


class ConflictError(InkTraceError):
    """The change would overwrite someone's work, or remove something a case relies on."""
