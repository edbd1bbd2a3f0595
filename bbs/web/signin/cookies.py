"""The site's two cookies, and the browser that holds them."""

from dataclasses import dataclass

from aiohttp import web

from bbs.net.addresses import address_group
from bbs.store.people import sign_ins
from bbs.store.people.sign_ins import Browser
from bbs.web.http.context import Context
from bbs.web.http.forwarding import FORWARDED_LOOPBACK

# Each list is in the order of asking, since nearly every browser also claims to be Safari.
_BROWSERS = {
    "Edg": "Edge",
    "OPR/": "Opera",
    "SamsungBrowser": "Samsung Internet",
    "Firefox": "Firefox",
    "FxiOS": "Firefox",
    "Chrome": "Chrome",
    "CriOS": "Chrome",
    "Safari": "Safari",
}
_SYSTEMS = {
    "iPhone": "iPhone",
    "iPad": "iPad",
    "Android": "Android",
    "Windows": "Windows",
    "Macintosh": "Mac",
    "CrOS": "ChromeOS",
    "Linux": "Linux",
}


@dataclass(frozen=True)
class Cookie:
    """No script can read it, and no request that another site starts carries it."""

    name: str
    seconds: int

    def _name_for(self, context: Context) -> str:
        # The prefix stops a sibling domain or a plain line from setting it. The port keeps two
        # boards on one host from overwriting each other's.
        prefix = "__Host-" if context.visitor.encrypted else ""
        _, colon, port = context.request.host.rpartition(":")
        has_port = colon and port.isascii() and port.isdigit()
        return f"{prefix}{self.name}-{port}" if has_port else f"{prefix}{self.name}"

    def read(self, context: Context) -> str:
        """Its value in this request, or ""."""
        return context.request.cookies.get(self._name_for(context), "")

    def set(self, context: Context, response: web.StreamResponse, value: str) -> None:
        """An empty value deletes it."""
        response.set_cookie(
            self._name_for(context),
            value,
            max_age=self.seconds if value else 0,
            httponly=True,
            secure=context.visitor.encrypted,
            samesite="Strict",
        )


PASS = Cookie("latchkey-pass", 60)
LASTING = Cookie("latchkey", sign_ins.GOOD_FOR_SECONDS)


def browser_of(context: Context, key: str) -> Browser:
    """The browser that has sent this request, and this browser key."""
    address = context.visitor.address
    # That address stands for anybody at all.
    household = "" if address == FORWARDED_LOOPBACK else address_group(address)
    return Browser(sign_ins.digest(key) if key else b"", household)


def is_same_browser(known: Browser, calling: Browser) -> bool:
    """Whether a cookie that was given to one may be used by the other."""
    has_key = known.key and known.key == calling.key
    is_at_home = known.household and known.household == calling.household
    return bool(has_key or is_at_home)


def label_of(context: Context) -> str:
    """Such as "Firefox on Android". Only our own words go into it."""
    agent = context.request.headers.get("User-Agent", "")
    browser = next((name for mark, name in _BROWSERS.items() if mark in agent), "A browser")
    system = next((name for mark, name in _SYSTEMS.items() if mark in agent), "")
    return f"{browser} on {system}" if system else browser
