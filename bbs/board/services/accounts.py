"""Handles and passwords, and the throttles on guessing and signing up."""

import asyncio
import contextlib
import logging
import re
import unicodedata
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import partial
from typing import TypeVar

from argon2 import PasswordHasher
from argon2.exceptions import InvalidHashError, VerificationError

from bbs.board.node.nodes import is_limited
from bbs.board.setup.config import Config
from bbs.net.addresses import Address, address_group
from bbs.net.connection import Barred
from bbs.runtime.clock import Clock, Timer
from bbs.runtime.heap import trim_heap
from bbs.runtime.rates import Rate, Throttle
from bbs.store import Db, Store, StoreError, calls, notifications, users
from bbs.store.database import as_refusal
from bbs.store.people import password_codes, requests
from bbs.store.people.users import User
from bbs.text import Refused, span
from bbs.text.aliases import look_alike

log = logging.getLogger(__name__)

T = TypeVar("T")

MAX_HANDLE_LENGTH = 20
MIN_PASSWORD_LENGTH = 6
MAX_PASSWORD_LENGTH = 128
MAX_CODE_LENGTH = 20
RESERVED_HANDLES = ("guest", "plain", "sysop")
NO_SIGNUPS = "The board takes no new members."
GUESSES_BY_ADDRESS = Rate(burst=10, per_second=1 / 30)
GUESSES_BY_HANDLE = Rate(burst=5, per_second=1 / 120)
SECRET_GUESSES = Rate(burst=30, per_second=1 / 10)
PASSWORD_REQUESTS_BY_ADDRESS = Rate(burst=3, per_second=1 / 3600)
PASSWORD_REQUESTS_BY_HANDLE = Rate(burst=3, per_second=1 / (8 * 3600))

CALLS = Rate(burst=30, per_second=1 / 20)
"""Each is logged and recorded, so a flood of them would push everything else out of the log."""
_MAX_GUESS_LENGTH = 4 * MAX_PASSWORD_LENGTH
_TRIM_SECONDS = 0.5
_HASHER = PasswordHasher(time_cost=2, memory_cost=19 * 1024, parallelism=1)


def tidy_handle(typed: str) -> str:
    """Without the spaces that a finger or a phone's keyboard adds."""
    return " ".join(typed.split())


def check_handle(handle: str) -> None:
    """Raises Refused, with the rule, if a handle can't be had."""
    if not 2 <= len(handle) <= MAX_HANDLE_LENGTH:
        raise Refused(f"A handle has 2 to {MAX_HANDLE_LENGTH} characters.")
    if not re.fullmatch("[A-Za-z][A-Za-z0-9 ._-]*", handle):
        raise Refused("A handle starts with a letter, and has only A-Z, digits, spaces and . _ -")
    if handle != tidy_handle(handle):
        raise Refused("A handle has single spaces, and none at its end.")
    if reserved := reserved_like(handle):
        raise Refused(f"The handle {reserved} is reserved.")


def reserved_like(handle: str) -> str | None:
    """The reserved handle that this one is, or could be taken for."""
    return next((each for each in RESERVED_HANDLES if look_alike(each, handle)), None)


def check_password(password: str) -> None:
    """Raises Refused if a password is too short or too long."""
    if len(password) > MAX_PASSWORD_LENGTH or len(_plain_form(password)) < MIN_PASSWORD_LENGTH:
        raise Refused(f"A password has {MIN_PASSWORD_LENGTH} to {MAX_PASSWORD_LENGTH} characters.")


def hash_password(password: str) -> str:
    """Checks and hashes a password. Slow: the board uses `Accounts.hash`."""
    check_password(password)
    return _HASHER.hash(_plain_form(password))


def _plain_form(password: str) -> str:
    """What every transport can carry: SSH clients may send NFKC, and keys are all printable."""
    return "".join(filter(str.isprintable, unicodedata.normalize("NFKC", password)))


def _matches(password_hash: str, password: str) -> bool:
    if len(password) > _MAX_GUESS_LENGTH:
        return False
    # Release 1.0 hashed the NFC form. Its micro sign arrives as a mu from a client that sends NFKC.
    old_form = unicodedata.normalize("NFC", password)
    for form in dict.fromkeys([_plain_form(password), old_form, old_form.replace("μ", "µ")]):
        with contextlib.suppress(VerificationError, InvalidHashError):
            return _HASHER.verify(password_hash, form)
    return False


def _cancel_requests(db: Db, user_id: int, at: int) -> None:
    if requests.cancel(db, user_id):
        text = "A new password was asked for in your name. You used the old one, so that is off."
        notifications.send(db, user_id, text, at)


def _redeem(db: Db, user_id: int, code: str, password_hash: str) -> None:
    if not password_codes.is_right(db, user_id, code):
        raise Refused("That code has just been used or replaced.")
    users.set_password(db, user_id, password_hash)


class Accounts:
    """Checks passwords and signs members up, on a thread of its own."""

    def __init__(self, config: Config, clock: Clock, store: Store) -> None:
        self._config = config
        self._clock = clock
        self._store = store
        # One hash at a time, so that a rush of logins costs 19 MiB and not a gigabyte.
        # It has the board's own priority: a lower one would put logins behind every busy door.
        self._thread = ThreadPoolExecutor(1, "passwords")
        self._turn = asyncio.Lock()
        self._trim: Timer | None = None
        self._by_address = Throttle(clock, GUESSES_BY_ADDRESS)
        self._by_handle = Throttle(clock, GUESSES_BY_HANDLE)
        self._secrets = Throttle(clock, SECRET_GUESSES)
        self._calls = Throttle(clock, CALLS)
        self._requests_by_address = Throttle(clock, PASSWORD_REQUESTS_BY_ADDRESS)
        self._requests_by_handle = Throttle(clock, PASSWORD_REQUESTS_BY_HANDLE)
        daily = config.limits.signups_per_address
        self._signups = Throttle(clock, Rate(burst=daily, per_second=daily / 86400))

    @property
    def throttles(self) -> dict[str, Throttle]:
        """Each throttle, by the name that the console shows."""
        return {
            "wrong passwords": self._by_address,
            "guesses at this handle": self._by_handle,
            "wrong secrets of boards": self._secrets,
            "sign-ups": self._signups,
            "requests for passwords": self._requests_by_address,
            "requests for this handle": self._requests_by_handle,
            "calls": self._calls,
        }

    @property
    def busy(self) -> bool:
        """Whether a password is being hashed."""
        return self._turn.locked()

    async def hash(self, password: str) -> str:
        """Hashes a password off the loop, one at a time."""
        async with self._turn:
            return await self._on_the_thread(hash_password, password)

    async def verify(self, user: User, password: str, address: Address) -> bool:
        """Raises Barred, saying how long to wait, after too many wrong guesses.

        The right password cancels any request for a new one.
        """
        check = partial(self._on_the_thread, _matches, user.password_hash, password)
        right = await self._guess(user, address, check)
        asked_for = await self._store.read(requests.of_member, user.id)
        if right and asked_for:
            try:
                await self._store.write(_cancel_requests, user.id, self._now())
            except StoreError as error:
                log.error("member %d's request for a password still stands: %s", user.id, error)
        return right

    async def verify_code(self, user: User, code: str, address: Address) -> bool:
        """As `verify`, for the code of a member who has moved in. It is not used up yet."""
        check = partial(self._store.read, password_codes.is_right, user.id, code)
        return await self._guess(user, address, check)

    async def redeem(self, user: User, code: str, password: str) -> User:
        """Uses up a code, and returns the member with their new password. Raises Refused."""
        password_hash = await self.hash(password)
        with as_refusal("Your password wasn't set"):
            await self._store.write(_redeem, user.id, code, password_hash)
        log.info("member %d has used their code", user.id)
        return replace(user, password_hash=password_hash)

    async def _guess(
        self, user: User, address: Address, check: Callable[[], Awaitable[bool]]
    ) -> bool:
        group = address_group(address)
        familiar = await self._store.read(calls.has_called_from, user.id, group)
        async with self._turn:
            # A handle under attack stays open to its owner: from where they have called
            # before, and from any address that has not been guessing.
            trusted = familiar or self._by_address.rested(group)
            if wait := max(
                self._by_address.wait(group), not trusted and self._by_handle.wait(user.id)
            ):
                raise Barred(f"Too many wrong passwords. Wait {span(wait)}, then try again.")
            right = False
            try:
                right = await check()
            finally:
                # Also when the guesser hangs up early, or that would be free work for them.
                if not right:
                    self._count_wrong_guess(user, address)
            return right

    def judge_secret(self, address: Address, *, right: bool) -> None:
        """Count a try at a board's secret. After too many wrong ones, any try raises Barred."""
        group = address_group(address)
        if wait := self._secrets.wait(group):
            raise Barred(f"Too many wrong secrets from your address. Wait {span(wait)}.")
        if not right:
            self._secrets.spend(group)

    def count_call(self, member: User | None, address: Address) -> None:
        """Raises Barred after too many. Guests share their address's allowance.

        Each member has their own, so that a guest can't shut out the others at an address.
        """
        if not is_limited(self._config, address):
            return
        if wait := self._calls.take(member.id if member else address_group(address)):
            raise Barred(f"Too many calls in a short time. Wait {span(wait)}, then call again.")

    def check_password_request(self, user: User, address: Address, *, familiar: bool) -> None:
        """Raises Refused after too many. Strangers can't use up those of a `familiar` address."""
        wait = self._requests_by_address.wait(address_group(address))
        if not familiar:
            wait = max(wait, self._requests_by_handle.wait(user.id))
        if wait:
            raise Refused(f"Too many requests for a new password. Wait {span(wait)}.")

    def count_password_request(self, user: User, address: Address) -> None:
        """Counts one against the address and the handle."""
        self._requests_by_address.spend(address_group(address))
        self._requests_by_handle.take(user.id)

    def check_signup(self, address: Address) -> None:
        """Raises Refused if the board is closed, or this address has signed up too often."""
        if self._config.board.signups == "closed":
            raise Refused(NO_SIGNUPS)
        if wait := self._signups.wait(address_group(address)):
            raise Refused(f"Too many sign-ups from your address. Wait {span(wait)}, or be a guest.")

    def count_signup(self, address: Address) -> None:
        """As `check_signup`, and counts one."""
        self.check_signup(address)
        if is_limited(self._config, address):
            self._signups.spend(address_group(address))

    async def create(self, handle: str, password: str, address: Address) -> User:
        """Makes a member. Refused if the handle is bad or taken, or the disk fails."""
        check_handle(handle)
        self.count_signup(address)
        password_hash = await self.hash(password)
        try:
            user = await self._store.write(users.add, handle, password_hash, self._now())
        except StoreError as error:
            log.error("a sign-up failed: %s", error)
            raise Refused(f"No sign-up just now: {error.trouble}.") from None
        if user:
            log.info("member %d signed up", user.id)
            return user
        raise Refused(f"Somebody has just taken the handle {handle}.")

    def _now(self) -> int:
        return int(self._clock.now().timestamp())

    async def _on_the_thread(self, work: Callable[..., T], *texts: str) -> T:
        await self._clock.wait_until_idle()
        # Not after every hash: in a rush of logins, mapping the memory afresh slows every game.
        if self._trim:
            self._trim.cancel()
        self._trim = self._clock.call_later(_TRIM_SECONDS, lambda: self._thread.submit(trim_heap))
        return await asyncio.wrap_future(self._thread.submit(work, *texts))

    def close(self) -> None:
        """Stops the thread that hashes."""
        if self._trim:
            self._trim.cancel()
        self._thread.shutdown(cancel_futures=True)

    def _count_wrong_guess(self, user: User, address: Address) -> None:
        log.info("wrong password for member %d from %s", user.id, address)
        self._by_address.spend(address_group(address))
        self._by_handle.take(user.id)
