"""The board's care of outside doors: their nightly runs, and the levels in their drop files."""

from bbs.features.outside_doors.nightly import door_maintenance
from bbs.store.people import levels
from bbs.sysop.feature import Feature

FEATURE = Feature(copies=[levels.by_member], nightly=[door_maintenance])
