"""The board's log: a rotating file, warnings on the terminal, and last lines for the console."""

import logging
from collections import deque
from logging.handlers import RotatingFileHandler

from bbs.board.home import Home

LOG_BYTES, OLD_LOGS = 1 << 20, 4

recent: deque[logging.LogRecord] = deque(maxlen=50)


class _Recent(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        # A copy with only the words, so that no traceback keeps a whole call alive.
        words = {"msg": record.getMessage(), "levelno": record.levelno, "created": record.created}
        recent.append(logging.makeLogRecord(words))


def start_logging(home: Home) -> None:
    home.log.touch(0o600)
    file = RotatingFileHandler(home.log, maxBytes=LOG_BYTES, backupCount=OLD_LOGS, encoding="utf-8")
    terminal = logging.StreamHandler()
    terminal.setLevel(logging.WARNING)
    logging.basicConfig(
        format="%(asctime)s %(levelname)s %(message)s", handlers=[file, terminal, _Recent()]
    )
    logging.getLogger("bbs").setLevel(logging.INFO)
    # A full disk must not bring a second error with every first.
    logging.raiseExceptions = False
