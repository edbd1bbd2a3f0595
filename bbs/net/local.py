"""The socket in the data folder: plain bytes, guarded by the file's permissions."""

from typing_extensions import override

from bbs.net.line import Credentials, Line, Proved
from bbs.net.stream import StreamConnection, StreamLine


class LocalConnection(StreamConnection):
    """Only the folder's owner can open it, and nobody can listen in."""

    @override
    def make_line(self) -> Line:
        return StreamLine(self, Credentials(transport="local", encrypted=True, proved=Proved.OWNER))
