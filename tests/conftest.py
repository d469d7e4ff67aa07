import os
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def data():
    """The folder of real maps."""
    folder = os.environ.get("GRIDWALK_DATA")
    if not folder:
        pytest.skip("GRIDWALK_DATA is not set, so the real maps are not at hand")
    return Path(folder).resolve()
