"""`bbs` with the small test doors in place of the games: python -m tests.support.toy_board"""

from bbs import cli
from bbs.board.setup import catalog
from tests.features.uploads import poems
from tests.support.doors import COUNTER

catalog.installed_doors = lambda complaints: {"counter": COUNTER, "poetry": poems.DOOR}
cli.main()
