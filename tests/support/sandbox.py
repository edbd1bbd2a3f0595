"""Whether this machine lets doors be confined."""

import shutil
import subprocess

import pytest


def need_sandbox():
    """Some containers refuse user namespaces, and some allow them but refuse a new /proc."""
    tried = ["bwrap", "--unshare-all", "--bind", "/", "/", "--dev", "/dev", "--proc", "/proc"]
    if (
        not shutil.which("bwrap")
        or subprocess.run([*tried, "true"], capture_output=True).returncode
    ):
        pytest.skip("needs bubblewrap, and user namespaces")
