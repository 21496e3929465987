def keyed(widgets, ending):
    """The one widget whose key ends so. A form's keys begin with a count of its resets."""
    (found,) = (widget for widget in widgets if (widget.key or "").endswith(f"-{ending}"))
    return found
