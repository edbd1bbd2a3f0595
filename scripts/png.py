"""Save a screen as a picture in the VGA font. Needs ansilove.

python -m scripts.png ART.pic OUT.png
"""

import subprocess
import sys
import tempfile
from pathlib import Path

from bbs.ansi import Screen, read_picture


def save_png(screen: Screen, path: Path | str) -> None:
    with tempfile.NamedTemporaryFile(suffix=".bin") as dump:
        dump.write(b"".join(c.to_bytes(2, "little") for row in screen.rows for c in row))
        dump.flush()
        command = ["ansilove", "-q", "-t", "bin", "-c", str(screen.width), "-o", str(path)]
        subprocess.run([*command, dump.name], check=True)


if __name__ == "__main__":
    save_png(read_picture(Path(sys.argv[1]).read_text("utf-8")), sys.argv[2])
