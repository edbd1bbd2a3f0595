"""The track file: read as people really save it, and written out cleanly."""

from bbs.doors.digibot.track_file.reader import MAX_BYTES, TrackFile, read_track
from bbs.doors.digibot.track_file.writer import write_track

__all__ = ["MAX_BYTES", "TrackFile", "read_track", "write_track"]
