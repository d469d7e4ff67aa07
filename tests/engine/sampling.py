"""Keeps `scripts/test` short. CI runs every case."""

import pytest


def partly_thorough(cases, is_default):
    """Values for one parameter. Those that fail `is_default` are marked `thorough`."""
    return [
        case if is_default(case) else pytest.param(case, marks=pytest.mark.thorough)
        for case in cases
    ]
