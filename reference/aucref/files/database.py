"""Columns that stay inside DuckDB until they are needed: Parquet, and large CSV files.

Inside SQL the columns are c0, c1, …, and values are quoted by `literal`.
"""

import glob
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from typing import Any

import duckdb
import numpy as np
from numpy.typing import NDArray

from aucref.errors import InputError, quoted
from aucref.files.cells import decimal_marks, is_missing, number
from aucref.files.options import Options
from aucref.files.scratch import scratch_folder
from aucref.files.table import HEAD_ROWS, Coded, Column, Table, column_names, encode

SHORT_LIST = 64  # values that are worth writing into a query


def connect() -> duckdb.DuckDBPyConnection:
    no_downloads = {"autoinstall_known_extensions": False, "autoload_known_extensions": False}
    connection = duckdb.connect(config={"temp_directory": scratch_folder(), **no_downloads})
    connection.execute("SET enable_progress_bar = true; SET enable_progress_bar_print = false")
    return connection


def literal(text: str) -> str:
    """Text in SQL. (Binding it as a parameter would make DuckDB spend 0.4 s importing pandas.)"""
    return f"decode(from_hex('{text.encode(errors='replace').hex()}'))"


def file_literal(path: Path) -> str:
    return literal(glob.escape(str(path.resolve())))


class Stored(Column):
    """A column of the table or view `cells`, as text."""

    def __init__(self, connection: duckdb.DuckDBPyConnection, at: int) -> None:
        self.connection, self.key = connection, f"c{at}"
        self.text = f"coalesce({self.key}::VARCHAR, '')"

    @cached_property
    def head(self) -> Sequence[str]:
        return [
            text.strip()
            for (text,) in self._rows(f"SELECT {self.text} FROM cells LIMIT {HEAD_ROWS}")
        ]

    @cached_property
    def counts(self) -> dict[str, int]:
        counts: dict[str, int] = {}
        for text, count in self._untrimmed.items():
            counts[text.strip()] = counts.get(text.strip(), 0) + count
        return counts

    @cached_property
    def coded(self) -> Coded:
        if len(set(self.head)) > SHORT_LIST or len(self._untrimmed) > SHORT_LIST:
            return encode(map(str.strip, self._array(self.text)))
        texts, places = encode(map(str.strip, self._untrimmed))
        cases = zip(map(literal, self._untrimmed), places, strict=True)
        choice = " ".join(f"WHEN {text} THEN {place}" for text, place in cases)
        return texts, self._array(f"(CASE {self.text} {choice} END)::UTINYINT")

    @cached_property
    def _untrimmed(self) -> dict[str, int]:
        tally = f"SELECT {self.key}, count(*) AS n FROM cells GROUP BY 1"
        return dict(self._rows(f"SELECT {self.text}, sum(n) FROM ({tally}) GROUP BY 1 ORDER BY 1"))

    def _rows(self, query: str) -> list[Any]:
        with readable():
            return self.connection.execute(query).fetchall()

    def _array(self, value: str, where: str = "true") -> NDArray[Any]:
        with readable():
            result = self.connection.execute(f"SELECT {value} AS v FROM cells WHERE {where}")
            return np.asarray(result.fetchnumpy()["v"])


class StoredNumbers(Stored):
    binary = True

    @cached_property
    def numbers(self) -> NDArray[Any]:
        return self._array(f"coalesce({self.key}, '0')")

    @cached_property
    def gaps(self) -> NDArray[np.bool_]:
        return self._array(f"coalesce(isnan({self.key}::DOUBLE), true)")


class StoredText(Stored):
    """DuckDB reads the ordinary numbers. It would also read 1_0 and 1e999, so Python gets those."""

    def __init__(
        self, connection: duckdb.DuckDBPyConnection, at: int, decimal: str | None, semicolons: bool
    ) -> None:
        super().__init__(connection, at)
        self.decimal, self.semicolons = decimal, semicolons

    @cached_property
    def gaps(self) -> NDArray[np.bool_]:
        gaps = np.zeros(len(self._doubles), dtype=np.bool_)
        gaps[[index for index, cell in self.unusual if is_missing(cell)]] = True
        return gaps

    @cached_property
    def unusual(self) -> Sequence[tuple[int, str]]:
        rows = np.flatnonzero(np.isnan(self._doubles)).tolist()
        if not rows:
            return ()
        cells = self._array(self.text, f"isnan({self._double})")
        return list(zip(rows, map(str.strip, cells), strict=True))

    @cached_property
    def numbers(self) -> NDArray[Any] | None:
        doubles = self._doubles.copy() if self.unusual else self._doubles
        for index, cell in self.unusual:
            if re.fullmatch(r"[+-]?inf(inity)?", cell, re.IGNORECASE | re.ASCII):
                doubles[index] = float(cell)
            elif not is_missing(cell):
                return None
        return None if self._has_false_ties() else doubles

    @cached_property
    def _mark(self) -> str:
        """The decimal mark, if the head of the column settles it; else no mark is ordinary."""
        if self.semicolons and not self.decimal and not re.search("[.,]", "".join(self.head)):
            return ".,"
        return self.decimal or decimal_marks([*self.head, "1"], semicolons=self.semicolons)

    @cached_property
    def _double(self) -> str:
        """SQL for the nearest double to an ordinary number, and NaN for any other cell."""
        text = self.text
        dotted = f"replace({text}, ',', '.')" if self._mark == "," else text
        value = f"try_cast({dotted} AS DOUBLE)"
        signs = ["_", "+-"] if self._mark == "." else ["_", "+-", "."]
        odd = " OR ".join(f"contains({text}, '{sign}')" for sign in signs)
        zero = rf"regexp_full_match({text}, '[-+ 0.,]+([eE][-+]?00?)?')"
        normal = f"abs({value}) BETWEEN 1e-300 AND 1e300 OR {zero}"
        return f"""CASE WHEN strlen({text}) > 200 OR {odd} THEN 'NaN'::DOUBLE
            WHEN {normal} THEN coalesce({value}, 'NaN') ELSE 'NaN' END"""

    @cached_property
    def _doubles(self) -> NDArray[np.float64]:
        return self._array(self._double)

    def _has_false_ties(self) -> bool:
        """Rounding keeps order, so it can only merge values, and only those of over 15 digits."""
        if self._rows(f"SELECT max(strlen({self.text})) FROM cells")[0][0] <= 15:
            return False
        ordered = np.sort(self._doubles)
        repeated = np.unique(ordered[1:][ordered[1:] == ordered[:-1]])
        if not len(repeated):
            return False
        listed = ", ".join(f"'{value!r}'::DOUBLE" for value in repeated[:SHORT_LIST].tolist())
        among = f"d IN ({listed})" if len(repeated) <= SHORT_LIST else "NOT isnan(d)"
        pairs = f"SELECT {self._double} AS d, {self.text} AS t FROM cells"
        clashes = f"SELECT d FROM ({pairs}) WHERE {among} GROUP BY d HAVING min(t) <> max(t)"
        query = f"SELECT list(DISTINCT t) FROM ({pairs}) WHERE d IN ({clashes}) GROUP BY d"
        return any(
            len({number(text.strip(), decimal=self._mark[0]) for text in texts}) > 1
            for (texts,) in self._rows(query)
        )


@contextmanager
def readable() -> Iterator[None]:
    """Parquet is read piece by piece, so damage can show in any query."""
    try:
        yield
    except duckdb.Error as error:
        reason = str(error).partition("\n")[0]
        raise InputError(f"the file cannot be read; it may be damaged: {reason}") from None


def read_parquet(path: Path, options: Options) -> Table:
    connection, file = connect(), file_literal(path)
    scan = f"read_parquet({file}, hive_partitioning = false, can_have_nan = true)"
    with readable():
        header = connection.execute(f"DESCRIBE SELECT * FROM {scan}").fetchall()
        keys = ", ".join(f"c{at}" for at in range(len(header)))
        connection.execute(f"CREATE VIEW cells ({keys}) AS SELECT * FROM {scan}")
        [(size,)] = connection.execute("SELECT count(*) FROM cells").fetchall()
        too_wide = f"SELECT name FROM parquet_schema({file}) WHERE precision > 38"
        for (name,) in connection.execute(too_wide).fetchall():
            raise InputError(f"the decimals in {quoted(name)} are past the limit of 38 digits")
    columns = [
        StoredNumbers(connection, at)
        if re.fullmatch("FLOAT|DOUBLE|U?(TINYINT|SMALLINT|INTEGER|BIGINT)", kind)
        else StoredText(connection, at, options.decimal, False)
        for at, (_, kind, *_) in enumerate(header)
    ]
    named = zip(column_names([name for name, *_ in header]), columns, strict=True)
    return Table(dict(named), size, lambda index: f"row {index + 1}")
