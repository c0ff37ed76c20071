"""Parquet, through DuckDB. Floats mean their binary values, and decimals are kept whole."""

import re
from pathlib import Path

from aucref.errors import InputError, quoted
from aucref.files.database import StoredNumbers, connect, file_literal, readable
from aucref.files.options import Options
from aucref.files.stored_text import StoredText
from aucref.files.table import Table, column_names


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
