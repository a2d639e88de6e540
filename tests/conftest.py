import random

import pytest
from hypothesis import settings

pytest.register_assert_rewrite("published")
settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=40)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test touches the real data folder, and a mock exam always draws the same paper."""
    random.seed(0)
    monkeypatch.setenv("PAC_TUTOR_HOME", str(tmp_path / "home"))
    return tmp_path / "home"
