"""Finds what each column holds from its heading."""

import re
from collections.abc import Iterable, Mapping, Sequence
from enum import StrEnum

from bbs.text import Refused
from bbs.text.words import key_of


class Field(StrEnum):
    """What a column can hold."""

    DATE = "date"
    AMOUNT = "amount"
    CURRENCY = "currency"
    NAME = "name"
    SURNAME = "surname"
    HANDLE = "handle"
    NOTE = "note"
    ID = "id"
    TYPE = "type"
    STATUS = "status"
    REFUNDED = "refunded"
    ORIGINAL = "original"
    PUBLIC = "public"
    ANONYMOUS = "anonymous"


REQUIRED = (Field.DATE, Field.AMOUNT)

# The best heading comes first: a file with both Gross and Net is read by Gross.
_HEADINGS = {
    Field.DATE: "date, donation date, payment date, transaction date, date received, datetime, "
    "created date, created, created at, timestamp, paid on, paid at, received on, received at, "
    "donated on, donated at, date paid, gift date, support date, charge date, booking date, "
    "posted date, when, day, datum, buchungstag, fecha, data, dato, time",
    Field.AMOUNT: "gross, gross amount, amount, donation amount, amount received, amount paid, "
    "payment amount, gift amount, total amount, total price, received, donation, donated, gift, "
    "total, sum, value, credit, paid in, paid, brutto, betrag, brut, montant, bruto, importe, "
    "lordo, importo, bedrag, valor, belopp, beløb, net, net amount",
    Field.CURRENCY: "currency, currency code, ccy, curr, währung, devise, divisa, moneda, valuta, "
    "moeda",
    Field.NAME: "donor name, donor, name, full name, from, from name, supporter name, supporter, "
    "customer name, card name, payer name, payer, sender, patron, sponsor, contributor, who, "
    "first name, donor first name, customer description, nom, nombre, nome, naam, navn, spender",
    Field.SURNAME: "last name, donor last name, surname",
    Field.HANDLE: "handle, bbs handle, username, user, member, nickname, alias",
    Field.NOTE: "note, notes, message, comment, comments, memo, support note, subject, "
    "description, hinweis, notiz, remarque, nota",
    Field.ID: "transaction id, txn id, payment id, charge id, donation id, id, transaktionscode, "
    "numéro de transaction, id de transacción",
    Field.TYPE: "type, transaction type, payment type, kind, reporting category, typ, tipo",
    Field.STATUS: "status, payment status, transaction status, état, estado, stato",
    Field.REFUNDED: "amount refunded, refunded amount, refunded, is refunded, refund",
    Field.ORIGINAL: "reference txn id, zugehöriger transaktionscode",
    Field.PUBLIC: "public, is public, thank, thanks, thanks list, listed",
    Field.ANONYMOUS: "anonymous, is anonymous, anon, private",
}
_KEYS = {field: [key_of(name) for name in names.split(",")] for field, names in _HEADINGS.items()}
_ASIDE = re.compile(r"[(\[]([^()\[\]]*)[)\]]|([$€£¥]|\b(?:USD|EUR|GBP|CAD|AUD|CHF|UTC)\b)", re.I)
LABELS = (Field.TYPE, Field.STATUS, Field.CURRENCY)


def aside(heading: str) -> str:
    """The "EUR" of "Amount (EUR)"."""
    found = _ASIDE.search(heading)
    return (found[1] or found[2] or "") if found else ""


def read_map(pairs: Iterable[str]) -> dict[Field, str]:
    """Read the sysop's `--map FIELD=HEADING` options."""
    chosen = {}
    for pair in pairs:
        for part in re.split(rf",\s*(?=(?:{'|'.join(Field)})\s*=)", pair):
            field, _, heading = (side.strip() for side in part.partition("="))
            if field.lower() not in list(Field) or not heading:
                raise Refused(f"--map {part!r} should be FIELD=HEADING, for {', '.join(Field)}")
            chosen[Field(field.lower())] = heading
    return chosen


def find_columns(headings: Sequence[str], chosen: Mapping[Field, str]) -> dict[Field, list[int]]:
    """Each field's columns, the best first. A field in `chosen` gets that column or none."""
    keys = [key_of(_ASIDE.sub("", heading)) for heading in headings]
    columns = {field: _named(headings, keys, heading) for field, heading in chosen.items()}
    taken = {index for indexes in columns.values() for index in indexes}
    for field, names in _KEYS.items():
        free = [i for i, key in enumerate(keys) if key in names and i not in taken]
        if field in LABELS and not free:
            free = [i for i, key in enumerate(keys) if field in key and i not in taken]
            if field is Field.TYPE and "balance" in keys:  # An account's statement.
                free += [i for i, key in enumerate(keys) if key == "description"]
        else:
            free.sort(key=lambda i: names.index(keys[i]))
            if field not in (Field.NAME, Field.NOTE, *REQUIRED):
                free = free[:1]
        columns.setdefault(field, free)
    return {field: indexes for field, indexes in columns.items() if indexes}


def _named(headings: Sequence[str], keys: Sequence[str], wanted: str) -> list[int]:
    exact = [i for i, heading in enumerate(headings) if heading.casefold() == wanted.casefold()]
    if wanted.isdecimal() and not exact:
        return [i for i in range(len(headings)) if str(i + 1) == wanted]
    return (exact or [i for i, key in enumerate(keys) if key and key == key_of(wanted)])[:1]
