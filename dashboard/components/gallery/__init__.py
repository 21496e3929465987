"""The parts of the Gallery and Writer pages."""
