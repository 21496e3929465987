"""Sheets, comparison charts and plots as SVG: one drawing for screen, exports and report."""
