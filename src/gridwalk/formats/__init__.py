"""Reads the files that people keep maps in."""
