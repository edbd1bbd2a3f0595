"""Money as whole minor units of a currency, and as people write it."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Decimal

from typing_extensions import override

from bbs.text.currencies import NoCurrency, decimal_places, read_currency
from bbs.text.refusal import Refused

MAX_AMOUNT = 1_000_000_000
"""In whole units of any currency."""


# Code page 437 has no euro sign, so only these three are shown as signs.
_SHOWN_SIGNS = {"USD": "$", "GBP": "£", "JPY": "¥"}

_MAX_TEXT_LENGTH = 40
_WRITTEN = re.compile(
    r"(?P<before>[^0-9.,]*(?:(?<=[A-Za-z])\.)?) ?"
    r"(?P<digits>[0-9]+(?:\.[0-9]+)?[eE][-+][0-9]{1,2}|[.,]?[0-9](?:[0-9.,' ]*[0-9])?)"
    r"(?:[.,]-{1,2}|[.,](?![0-9]))?(?P<after>[^0-9]*)"
)
_TYPOGRAPHY = str.maketrans("−–—’", "---'")
_GROUPED = re.compile(r"[1-9][0-9]{0,2}(?:([.,' ])[0-9]{2,3}(?=\1))*[.,' ][0-9]{3}")
_EITHER_WAY = re.compile(r"[1-9][0-9]{0,2}[.,][0-9]{3}")
# What a spreadsheet's floating point leaves behind, as in 4.999999999999.
_ROUNDING_NOISE = Decimal("0.0001")


@dataclass(frozen=True)
class Money:
    """An amount of one currency."""

    minor: int
    """Cents, pence, or whole yen."""
    currency: str

    @classmethod
    def whole(cls, units: int, currency: str) -> "Money":
        """So many whole units, such as dollars."""
        return cls(units * 10 ** decimal_places(currency), currency)

    @property
    def amount(self) -> Decimal:
        """The amount in whole units, exactly."""
        return Decimal(self.minor).scaleb(-decimal_places(self.currency))

    @override
    def __str__(self) -> str:
        if sign := _SHOWN_SIGNS.get(self.currency):
            return f"{'-' if self.minor < 0 else ''}{sign}{abs(self.amount):,}"
        return f"{self.amount:,} {self.currency}"


def totals(amounts: Iterable[Money]) -> list[Money]:
    """One sum for each currency. Nothing is ever converted."""
    sums: Counter[str] = Counter()
    for money in amounts:
        sums[money.currency] += money.minor
    return [Money(minor, currency) for currency, minor in sums.items()]


@dataclass(frozen=True)
class Written:
    """An amount taken apart, before it is known which mark is the decimal one."""

    text: str
    digits: str
    sign: str
    """The currency's sign or code, if it had one."""
    negative: bool

    @classmethod
    def read(cls, text: str) -> "Written":
        """Splits typed money into its digits and its sign. Refused if it has no amount."""
        plain = unicodedata.normalize("NFKC", text).translate(_TYPOGRAPHY).strip()
        parts = _WRITTEN.fullmatch(plain) if len(plain) <= _MAX_TEXT_LENGTH else None
        if not parts:
            raise _no_amount(text)
        around = parts["before"] + parts["after"]
        sign = re.sub(r"[-+() ']", "", around)
        return cls(text, parts["digits"], sign, "-" in around or "(" in around)

    @property
    def decimal_mark(self) -> str | None:
        """The mark that this amount proves to be the decimal one. 5 and 1,234 prove nothing."""
        marks = re.findall("[.,]", self.digits)
        if not marks or _EITHER_WAY.fullmatch(self.digits):
            return None
        last: str = marks[-1]
        return last if marks.count(last) == 1 else {".": ",", ",": "."}[last]

    def money(self, usual_currency: str, usual_mark: str | None) -> Money:
        """The amount. The usual currency and decimal mark settle what it leaves open."""
        try:
            currency = read_currency(self.sign, usual_currency) if self.sign else usual_currency
        except NoCurrency:
            raise _no_amount(self.text) from None
        places = decimal_places(currency)
        number = self._number(self.decimal_mark or self._likely_mark(places, usual_mark))
        if number > MAX_AMOUNT:
            raise Refused(f"{self.text!r} is over the limit of {MAX_AMOUNT:,}")
        minor = number.scaleb(places)
        if abs(minor - round(minor)) > _ROUNDING_NOISE:
            raise Refused(f"{self.text!r} has more decimal places than {currency}'s {places}")
        return Money(-round(minor) if self.negative else round(minor), currency)

    def _likely_mark(self, places: int, usual_mark: str | None) -> str:
        if not _EITHER_WAY.fullmatch(self.digits):
            return "."
        if places == 0:
            return "." if "," in self.digits else ","
        if usual_mark is None:
            raise UnclearMark(f"{self.text!r} could be a fraction or thousands")
        return usual_mark

    def _number(self, mark: str) -> Decimal:
        if "e" in self.digits.lower():
            return Decimal(self.digits)
        whole, _, fraction = self.digits.partition(mark)
        if _GROUPED.fullmatch(whole):
            whole = re.sub("[^0-9]", "", whole)
        if not (whole + fraction).isdigit():
            raise _no_amount(self.text)
        return Decimal(f"0{whole}.{fraction}")


def _no_amount(text: str) -> Refused:
    return Refused(f"{text[:_MAX_TEXT_LENGTH]!r} is not an amount, such as 5, $12.50 or 4,50 EUR")


class UnclearMark(Refused):
    """An amount such as 1.234, with nothing to say which mark is the decimal one."""


def read_gift(text: str, usual_currency: str) -> Money:
    """An amount that somebody typed: "5", "$12.50", "4,50 eur". Raises Refused."""
    try:
        money = Written.read(text).money(usual_currency, None)
    except UnclearMark as unclear:
        raise Refused(f"{unclear}; write it like 1000 or 1.50") from None
    if money.minor <= 0:
        raise Refused("the amount must be more than nothing")
    return money
