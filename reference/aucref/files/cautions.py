"""Notes on what was read as it stands, and may not be what was meant."""

from collections.abc import Iterator

from aucref.errors import quoted
from aucref.files.options import Options, counted
from aucref.files.profiles import Profile
from aucref.files.relations import is_confidence, is_for_positive
from aucref.files.rows import conditions
from aucref.files.table import Table

SUMMARIES = frozenset(
    ["total", "totals", "grand total", "sum", "count", "mean", "average", "median", "min", "max"]
)
MAX_SUMMARISED_ROWS = 100_000  # past this, reading a column of ids would slow the whole command


def on_rows(table: Table, options: Options) -> Iterator[str]:
    # A value written only on the first row of its block would lose the block's other rows.
    for name, cells in conditions(table, options).items():
        if "" not in cells and (empty := table.columns[name].counts.get("")):
            yield f"{quoted(name)} is empty in {counted(empty, 'row')}, which --where leaves out."
    if 0 < table.size <= MAX_SUMMARISED_ROWS:
        first = next(iter(table.columns.values()))
        texts, codes = first.coded
        last = texts[codes[-1]]
        if last.casefold().removesuffix(":") in SUMMARIES and first.counts[last] == 1:
            where = table.place(table.size - 1)
            yield f"The last row ({where}) begins with {quoted(last)}. If it sums up, delete it."


def on_scores(label: Profile, score: Profile) -> Iterator[str]:
    if is_confidence(label, score):
        yield (
            f"{quoted(score.name)} seems to lie between 0.5 and 1. If it is the probability of "
            "whichever class was predicted, this is not the model's AUC."
        )


def on_choice(
    label: Profile, score: Profile, free: list[Profile], options: Options
) -> Iterator[str]:
    """For a score column that the user did not name."""
    if score.is_two_valued:
        yield (
            f"{quoted(score.name)} holds only two values. If they are hard predictions, this is "
            "the balanced accuracy, not the model's AUC."
        )
    if is_for_positive(label, score, options.pos_label) is False and not options.lower_is_positive:
        yield (
            f"{quoted(score.name)} may be named after the negative class. If it is that class's "
            "probability, give --lower-is-positive."
        )
    weights = [c.name for c in free if c.role == "weight" and c.is_numeric]
    if weights and options.weight is None:
        yield f"Every row counts once. To weight by {quoted(weights[0])}, give --weight."
