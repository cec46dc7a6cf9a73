from tests.notifications.conftest import post, receiver  # noqa: F401
from tests.pages.conftest import manager, support, viewer  # noqa: F401
