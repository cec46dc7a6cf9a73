import pytest

from tests.pages.visitors import Visitor


@pytest.fixture
def operator(site):
    return Visitor("olga")


@pytest.fixture
def support(site):
    return Visitor("sam")


@pytest.fixture
def manager(site):
    return Visitor("mia")


@pytest.fixture
def viewer(site):
    site.add_person("vic", "viewer")
    return Visitor("vic")
