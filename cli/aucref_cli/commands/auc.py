"""`aucref auc`: the exact AUC."""

from aucref.display import exact_json, plain, with_decimal
from aucref_cli.data import Source, takes_data
from aucref_cli.output import JsonFlag, print_json


@takes_data
def command(source: Source, as_json: JsonFlag = False) -> None:
    """The exact AUC of a file, a golden case or typed values."""
    data = source.load()
    if as_json:
        results = [{"score": part.score, "auc": exact_json(part.auc)} for part in data.parts]
        print_json({**data.reading.as_json(), "results": results})
        return
    print(*data.reading.lines(), sep="\n")
    for part in data.parts:
        print(f"AUC    {with_decimal(part.auc)}  {plain(part.name)}")
