"""What number a cell spells, exactly.

>>> [str(number(cell)) for cell in ("1e-5", "85%", "-Inf", "1,234.5")]
['0.00001', '0.85', '-Infinity', '1234.5']
>>> number("1.234,5", decimal=",")
Decimal('1234.5')
"""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from decimal import Decimal
from fractions import Fraction

from aucref.errors import InputError, quoted
from aucref.sample import DECIMAL, MAX_CHARACTERS, RATIO, Number, exact_number

# "#NV" and "#N/D" are Excel's "#N/A" in German, and in Spanish, Italian and Portuguese.
MISSING = frozenset(["", "na", "n/a", "#n/a", "#nv", "#n/d", "<na>", "nan", "-nan", "null", "\\n"])
# These are no numbers either, but may name a class: "+" and "-", "severe" and "none".
PLACEHOLDERS = frozenset(["none", "missing", "-", ".", "?"])
TOTALS = frozenset(["total", "totals", "grand total", "subtotal", "sum", "all", "overall"])
SUMMARIES = TOTALS | {"count", "mean", "average", "median", "min", "max"}

_SIGNS = str.maketrans({"−": "-", "∞": "inf", "\xa0": " ", "\u202f": " ", "’": "'"})
_THOUSANDS = {
    decimal: re.compile(rf"[+-]?[1-9]\d{{0,2}}([ '{other}])\d{{3}}(\1\d{{3}})*([{decimal}]\d*)?")
    for decimal, other in (".,", ",.")
}


def is_missing(cell: str) -> bool:
    word = cell.lower()
    return word in MISSING or word in PLACEHOLDERS


def is_summary(cell: str) -> bool:
    """Whether a row that begins with this cell may sum up the others."""
    return cell.casefold().removesuffix(":") in SUMMARIES


def is_total(cell: str) -> bool:
    return cell.casefold().removesuffix(":") in TOTALS


def is_number(cell: str, decimals: str = ".,") -> bool:
    """Whether the cell is spelled as a number, within the limits or not."""
    return any(_bare(cell, decimal) for decimal in decimals)


def number(cell: str, what: str = "value", *, decimal: str = ".") -> Number:
    bare = _bare(cell, decimal) or {"true": "1", "false": "0"}.get(cell.lower())
    if bare is None and len(cell) <= MAX_CHARACTERS:
        mark = f" with the decimal mark {quoted(decimal)}" if is_number(cell) else ""
        raise InputError(f"the {what} {quoted(cell)} is not a number{mark}")
    value = exact_number(bare or cell, what)
    if not cell.endswith("%"):
        return value
    if not isinstance(value, Decimal):
        return Fraction(value) / 100
    sign, digits, exponent = value.as_tuple()  # dividing would round to the context's 28 digits
    return Decimal((sign, digits, exponent - 2)) if isinstance(exponent, int) else value


def id_key(cell: str) -> str:
    """One spelling for each id: 17.0 is 17 that passed through floats, and é is e with its accent.

    But 017 is another id.
    """
    whole = re.fullmatch(r"(-?\d+)[.,]00?", cell) if cell.endswith("0") else None
    return whole[1] if whole else unicodedata.normalize("NFC", cell)


def grade_places(grades: Sequence[str], cells: Iterable[str]) -> list[int]:
    """Each cell's place among the grades, from 1, or 0 if it is none. A grade is like an id.

    >>> grade_places(["AA", "A", "3", "1.1"], ["A", "Aa", "3.0", "1.10"])
    [2, 0, 3, 0]
    """
    spelled = {grade: at for at, grade in enumerate(grades, 1)}
    meant = {id_key(grade): at for grade, at in spelled.items()}
    return [spelled.get(cell) or meant.get(id_key(cell), 0) for cell in cells]


def own_mark(cell: str) -> str:
    """The decimal mark to assume for a cell seen alone."""
    return "," if "," in cell and is_number(cell, ",") and not is_number(cell, ".") else "."


def decimal_marks(cells: Sequence[str], grouping_points: bool = False) -> str:
    """The decimal mark that reads most of a column, or both if they read it differently.

    >>> decimal_marks(["0,5", "1,234"]), decimal_marks(["0.5", "1,234"]), decimal_marks(["1,234"])
    (',', '.', '.,')
    """
    marked = [cell for cell in cells if "," in cell or "." in cell]
    # 1.234 may be a thousand and more only beside whole numbers.
    wholes = (cell for cell in cells if "." not in cell and any(map(str.isdigit, cell)))
    if not any("," in cell for cell in marked) and not (grouping_points and any(wholes)):
        return "."
    points, commas = (sum(is_number(cell, decimal) for cell in marked) for decimal in ".,")
    if marked and points == commas == len(marked):
        return ".,"
    return "," if commas > points else "."


def _bare(cell: str, decimal: str) -> str | None:
    """The number in the cell as Python would write it, less any per cent sign."""
    if decimal == "." and DECIMAL.fullmatch(cell):
        return cell
    text = (cell if cell.isascii() else cell.translate(_SIGNS)).removesuffix("%").rstrip()
    if grouped := _THOUSANDS[decimal].fullmatch(text):
        text = text.replace(grouped[1], "")
    if decimal == ",":
        if "." in text:
            return None
        text = text.replace(",", ".")
    return text if DECIMAL.fullmatch(text) or RATIO.fullmatch(text) else None
