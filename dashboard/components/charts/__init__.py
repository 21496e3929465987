"""The Charts page: the sheet, comparison charts, change over time, and paper."""
