"""Money as whole minor units of a currency, and as people write it."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Decimal

from bbs.text.refusal import Refused

MAX_AMOUNT = 1_000_000_000
"""In whole units of any currency."""

# ISO 4217's codes, by their number of decimal places.
_CODES = {
    0: "BIF CLP DJF GNF ISK JPY KMF KRW PYG RWF UGX VND VUV XAF XOF XPF",
    2: "AED AFN ALL AMD ANG AOA ARS AUD AWG AZN BAM BBD BDT BGN BMD BND BOB BRL BSD BTN BWP BYN "
    "BZD CAD CDF CHF CNY COP CRC CUP CVE CZK DKK DOP DZD EGP ERN ETB EUR FJD FKP GBP GEL GHS GIP "
    "GMD GTQ GYD HKD HNL HTG HUF IDR ILS INR IRR JMD KES KGS KHR KPW KYD KZT LAK LBP LKR LRD LSL "
    "MAD MDL MGA MKD MMK MNT MOP MRU MUR MVR MWK MXN MYR MZN NAD NGN NIO NOK NPR NZD PAB PEN PGK "
    "PHP PKR PLN QAR RON RSD RUB SAR SBD SCR SDG SEK SGD SHP SLE SOS SRD SSP STN SYP SZL THB TJS "
    "TMT TOP TRY TTD TWD TZS UAH USD UYU UZS VES WST XCD XCG YER ZAR ZMW ZWG",
    3: "BHD IQD JOD KWD LYD OMR TND",
}
_PLACES = {code: places for places, codes in _CODES.items() for code in codes.split()}

# A sign that several currencies share means the usual one among them, or else the first.
_SIGNS = {
    sign: codes.split()
    for signs, codes in {
        "$ DOLLAR DOLLARS": "USD CAD AUD NZD SGD HKD TWD MXN ARS CLP COP",
        "€ EURO EUROS": "EUR",
        "£ POUND POUNDS": "GBP",
        "¥ 円 YEN": "JPY CNY",
        "US$ $US": "USD",
        "C$ CA$ CAN$": "CAD",
        "A$ AU$": "AUD",
        "NZ$": "NZD",
        "HK$": "HKD",
        "MX$": "MXN",
        "R$": "BRL",
        "FR SFR": "CHF",
        "₹ RS": "INR",
        "₩": "KRW",
        "₽": "RUB",
        "₴": "UAH",
        "₪": "ILS",
        "₺": "TRY",
        "ZŁ": "PLN",
        "KČ": "CZK",
    }.items()
    for sign in signs.split()
}
_CROWNS = ("DKK", "NOK", "SEK", "ISK")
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
        return cls(units * 10 ** _PLACES[currency], currency)

    @property
    def amount(self) -> Decimal:
        return Decimal(self.minor).scaleb(-_PLACES[self.currency])

    def __str__(self) -> str:
        if sign := _SHOWN_SIGNS.get(self.currency):
            return f"{'-' * (self.minor < 0)}{sign}{abs(self.amount):,}"
        return f"{self.amount:,} {self.currency}"


def totals(amounts: Iterable[Money]) -> list[Money]:
    """One sum for each currency. Nothing is ever converted."""
    sums: Counter[str] = Counter()
    for money in amounts:
        sums[money.currency] += money.minor
    return [Money(minor, currency) for currency, minor in sums.items()]


def read_currency(text: str, usual: str = "USD") -> str:
    """The ISO code for a code, sign or name."""
    sign = unicodedata.normalize("NFKC", text).upper().replace(".", "").replace(" ", "")
    if (code := sign.strip("$€£¥")) in _PLACES:
        return code
    if sign == "KR" and usual in _CROWNS:
        return usual
    if sign not in _SIGNS:
        raise Refused(f"{text[:_MAX_TEXT_LENGTH]!r} is not a currency code, such as USD or EUR")
    return usual if usual in _SIGNS[sign] else _SIGNS[sign][0]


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
        try:
            currency = read_currency(self.sign, usual_currency) if self.sign else usual_currency
        except Refused:
            raise _no_amount(self.text) from None
        places = _PLACES[currency]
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
