"""Judges people's programs: finds a small input on which one fails, and says why if it can."""
