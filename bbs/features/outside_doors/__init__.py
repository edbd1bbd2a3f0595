"""The board's care of outside doors: their nightly runs."""

from bbs.features.outside_doors.nightly import door_maintenance
from bbs.sysop.feature import Additions, Feature

FEATURE = Feature(name="outside doors", start=lambda board: Additions(nightly=[door_maintenance]))
