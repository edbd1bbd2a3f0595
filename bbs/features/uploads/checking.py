"""The one check that every way of uploading ends in."""

import logging
import time

from bbs.doors.kit import Checked, UploadKind
from bbs.runtime.slices import Work
from bbs.text import Refused

log = logging.getLogger(__name__)

MAX_CPU_SECONDS = 30.0
"""A door bounds its own check. This is for one that fails to."""


def too_big(kind: UploadKind) -> Refused:
    """The error for a file that is over its kind's limit."""
    return Refused(f"the file is over the limit of {kind.max_bytes:,} bytes")


def check(kind: UploadKind, data: bytes) -> Work[Checked]:
    """Raises Refused, and nothing else."""
    if len(data) > kind.max_bytes:
        raise too_big(kind)
    if not data.strip():
        raise Refused("the file is empty")
    try:
        return (yield from _within_limit(kind.check(data)))
    except Refused:
        raise
    except Exception as fault:
        log.exception("the check for %s failed", kind.name)
        raise Refused("the door's check broke on this file; please tell the sysop") from fault


def _within_limit(work: Work[Checked]) -> Work[Checked]:
    spent = 0.0
    try:
        while spent < MAX_CPU_SECONDS:
            began = time.thread_time()
            next(work)
            spent += time.thread_time() - began
            yield
    except StopIteration as done:
        checked: Checked = done.value
        return checked
    finally:
        work.close()
    raise Refused(f"the check was stopped after {MAX_CPU_SECONDS:g} seconds; make it simpler")
