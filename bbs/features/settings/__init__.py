"""A caller's own settings, password and SSH keys."""

from bbs.features.settings.page import Settings
from bbs.sysop.feature import Feature, MenuEntry

FEATURE = Feature(entries=[MenuEntry("s", "Settings", Settings)])
