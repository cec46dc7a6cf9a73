import pytest

from tests.support.catalogs import ALLOW_ALL


@pytest.fixture
def routine(site):
    """Applies the catalog with every step allowed."""

    def apply(**changes):
        site.apply(**{"rules": [ALLOW_ALL], **changes})

    apply()
    return apply
