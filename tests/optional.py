"""Development packages that a plain test install lacks."""

import importlib
import os

import pytest


def needs(module):
    """The module. Without it the test is skipped, except in CI, where it fails."""
    return importlib.import_module(module) if os.environ.get("CI") else pytest.importorskip(module)
