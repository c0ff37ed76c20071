"""A file as a table. Its format is known by its content, since standard input has no name."""

from pathlib import Path

from aucref.files.delimited import decode, read_delimited
from aucref.files.options import Options, Progress
from aucref.files.table import Table


def read_table(source: Path | bytes, options: Options, progress: Progress) -> Table:
    content = source if isinstance(source, bytes) else source.read_bytes()
    return read_delimited(decode(content), options, progress)
