"""Readers and writers of pen files."""
