"""The parts of the Method lab page."""
