"""What a file's format says about the device that recorded it."""

_EXCHANGE_FORMATS = ("Table", "XLSX", "JSON table", "InkML")


def format_family(name: str) -> str:
    """Any device's data can be saved in an exchange format, so those do not tell devices apart."""
    return "exchange" if name in _EXCHANGE_FORMATS or name.startswith("ISO 19794-7") else name
