"""The parts of the page that sweeps a case for copies and groups its items."""
