from pathlib import Path

import pytest


@pytest.fixture
def checkout():
    return Path(__file__).resolve().parents[3]
