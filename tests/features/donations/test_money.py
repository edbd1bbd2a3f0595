import pytest
from hypothesis import given
from hypothesis import strategies as st

from bbs.doors.kit import Refused
from bbs.text.money import Money, Written, read_gift, totals


@pytest.mark.parametrize(
    ("typed", "minor", "currency"),
    [
        ("5", 500, "USD"),
        ("$5.", 500, "USD"),
        (".5", 50, "USD"),
        ("5 dollars", 500, "USD"),
        ("4,50 eur", 450, "EUR"),
        ("€1.234,56", 123456, "EUR"),
        ("1\u202f234,5 €", 123450, "EUR"),
        ("5,- €", 500, "EUR"),
        ("Fr. 1’250.00", 125000, "CHF"),
        ("Rs. 1,00,000", 10000000, "INR"),
        ("¥1,500", 1500, "JPY"),
        ("1.500 JPY", 1500, "JPY"),
        ("CA$7", 700, "CAD"),
        ("$7 CAD", 700, "CAD"),
        ("0.125 KWD", 125, "KWD"),
        ("1000 IQD", 1000000, "IQD"),
        ("500 HUF", 50000, "HUF"),
        ("20 zł", 2000, "PLN"),
        ("₪18", 1800, "ILS"),
        ("4.9999999999", 500, "USD"),
        ("1.25E+03", 125000, "USD"),
        ("５", 500, "USD"),
    ],
)
def test_amounts_as_people_write_them(typed, minor, currency):
    assert read_gift(typed, "USD") == Money(minor, currency)


def test_a_shared_sign_means_the_boards_own_currency():
    assert read_gift("$5", "AUD") == Money(500, "AUD")
    assert read_gift("50 kr.", "DKK") == Money(5000, "DKK")
    assert read_gift("$5", "EUR") == Money(500, "USD")


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("", "not an amount"),
        ("five", "not an amount"),
        ("5k", "not an amount"),
        ("5 5", "not an amount"),
        ("1,2,3", "not an amount"),
        ("5-10", "not an amount"),
        ("1.234", "fraction or thousands"),
        ("0.125", "decimal places"),
        ("¥5.50", "decimal places"),
        ("0", "more than nothing"),
        ("(5.00)", "more than nothing"),
        ("−5", "more than nothing"),
        ("9" * 30, "over the limit"),
    ],
)
def test_a_bad_amount_names_its_fault(typed, cause):
    with pytest.raises(Refused, match=cause):
        read_gift(typed, "USD")


def test_currencies_are_summed_apart():
    sums = totals([Money(500, "USD"), Money(450, "EUR"), Money(123400, "USD")])
    assert list(map(str, sums)) == ["$1,239.00", "4.50 EUR"]


@given(st.integers(-(10**9), 10**9), st.sampled_from(["USD", "EUR", "GBP", "JPY", "KWD"]))
def test_what_is_shown_reads_back(minor, currency):
    money = Money(minor, currency)
    assert Written.read(str(money)).money("USD", ".") == money


@given(st.text("0123456789.,' -+()$€eE", max_size=14) | st.text(max_size=50))
def test_any_text_is_a_gift_or_is_refused(typed):
    try:
        money = read_gift(typed, "USD")
    except Refused:
        return
    assert 0 < money.minor <= 10**12


def test_crowns_are_refused_with_the_codes_that_they_could_be():
    with pytest.raises(Refused, match="DKK, NOK, SEK or ISK"):
        read_gift("50 kr", "USD")
