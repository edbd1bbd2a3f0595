from tests.doors.worldbar.conftest import board as worldbar
from tests.web.conftest import start_site

__all__ = ["start_site", "worldbar"]
