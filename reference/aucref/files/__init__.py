"""Tables in: from a file as it was really saved to samples and curves, with no row lost.

Libraries turn bytes into cells (`formats`, `delimited`, `database`). The rest is particular to
the AUC: where the data begin (`header`), what a cell spells (`cells`), which column is which
(`names`, `choice`), which rows count (`rows`), and what they add up to (`loading`, `parts`).
This package serves the command line, so its errors speak of flags and lines.
"""
