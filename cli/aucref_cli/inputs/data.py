"""DATA and the flags that every command reading it shares, defined once.

    @click.command()
    @takes_data
    @json_flag
    def command(source: Source, as_json: bool) -> None:
        source.guard_output(output)     # before any work, if the command writes a file
        data = source.load()            # data.reading says which columns and rows were used
        for part in data.parts:         # one for each score column and group; or data.only()
            part.auc, part.curve, part.ordered, part.shown(score)

A command's own positional arguments go below `@takes_data`, and must be required.
"""

import shlex
from collections.abc import Callable, Collection
from functools import partial, wraps
from inspect import getdoc
from typing import Any

import click
from click.core import ParameterSource

from aucref import AmbiguousError, InputError
from aucref.files import WEIGHT_KINDS, Data, Options, Part, Reading, listed
from aucref.output import quoted
from aucref_cli.flags import flag_words
from aucref_cli.headings import heading
from aucref_cli.inputs.source import Source

__all__ = [
    "Data",
    "Part",
    "Reading",
    "Source",
    "takes_data",
    "takes_data_and_other",
    "takes_data_flag",
]

Command = Callable[..., None]
MAX_ANSWERS = 12
DATA_HELP = (
    "DATA is a file of true classes and scores: CSV, TSV, Excel, JSON Lines, Parquet, Feather, "
    "NumPy, SPSS, Stata or SAS, gzipped or not. Give - to read standard input, or the id of a "
    "built-in example, such as classroom/tied-scores. COL is a column's name or its position."
)
_one, _many = click.option, partial(click.option, multiple=True)
_FLAGS = {  # by heading, and then by their field in Options
    "Columns": {
        "labels": _many("--label", "labels", metavar="COL", help="The column of true classes."),
        "scores": _many("--score", "scores", metavar="COL", help="A column of scores. Repeatable."),
        "pos_label": _one("--pos-label", metavar="VALUE", help="Which class is the positive one."),
        "lower_is_positive": _one(
            "--lower-is-positive", is_flag=True, help="Lower scores mean positive."
        ),
        "lower": _many(
            "--lower", metavar="COL", help="Lower means positive in this score column. Repeatable."
        ),
        "order": _one(
            "--order", metavar="AAA,AA,A", help="The grades in the score column, lowest first."
        ),
        "weight": _one("--weight", metavar="COL", help="The column of row weights."),
        "weight_kind": _one(
            "--weight-kind",
            type=click.Choice(WEIGHT_KINDS),
            help="Whether a weight counts rows, or comes from a survey's sampling.",
        ),
        "events": _one(
            "--events", metavar="COL", help="For counts by grade: each row's number of positives."
        ),
        "non_events": _one(
            "--non-events", metavar="COL", help="With --events: each row's number of negatives."
        ),
        "total": _one(
            "--total", metavar="COL", help="With --events: each row's number of both together."
        ),
    },
    "Rows": {
        "by": _many("--by", metavar="COL", help="One result for each value of COL. Repeatable."),
        "where": _many("--where", metavar="COL=VALUE", help="Keep only these rows. Repeatable."),
        "drop_missing": _one(
            "--drop-missing", is_flag=True, help="Drop rows with an empty or NA cell."
        ),
        "complete": _many(
            "--complete", metavar="COL", help="Drop rows in which COL is missing. Repeatable."
        ),
    },
    "Reading the file": {
        "join": _one("--join", metavar="FILE", help="A second file with more columns."),
        "on": _many("--on", metavar="COL", help="With --join: the ids in both files. Repeatable."),
        "sheet": _one("--sheet", metavar="NAME", help="The sheet of a workbook."),
        "encoding": _one("--encoding", metavar="NAME", help="The file's encoding, as in latin1."),
        "delimiter": _one(
            "--delimiter", metavar="CHAR", help="What separates the cells, if aucref cannot tell."
        ),
        "decimal": _one(
            "--decimal", type=click.Choice(".,"), help="The decimal mark, if aucref cannot tell."
        ),
        "header": _one(
            "--header/--no-header", default=None, help="Whether the first row names the columns."
        ),
        "accept": _many("--accept", metavar="DOUBT", help="Go on despite this doubt. Repeatable."),
    },
}
_TYPED = {
    "positives": _many("--positives", metavar="0.9,0.8", help="The positives' scores."),
    "negatives": _many("--negatives", metavar="0.8,0.1", help="The negatives' scores."),
    "points": _many("--points", metavar="'0.2,0.4 0.6,0.8'", help="ROC points, as FPR,TPR."),
}


def takes_data(command: Command, *, then: str = "", only: Collection[str] = ()) -> Command:
    """Gives a command DATA and the shared flags, which it gets as its first argument.

    `then` names an argument that may follow DATA. `only` names the fields of `Options` that the
    command has a use for, if not all; it then takes no typed values.
    """
    groups = {
        title: {name: flag for name, flag in flags.items() if not only or name in only}
        for title, flags in {**_FLAGS, "In place of DATA": _TYPED}.items()
    }

    @wraps(command)
    def with_source(data: tuple[str, ...], **given: Any) -> None:
        typed = {name: list(values) for name in _TYPED if (values := given.pop(name, ()))}
        own = {word.name: given[word.name] for word in _arguments() if word.required}
        _check(data, typed, own, most=2 if then else 1)
        if then:
            given[then] = data[1] if len(data) > 1 else None
        _run(command, data[0] if data else None, typed, [*data, *own.values()], given)

    with_source.__doc__ = f"{getdoc(command)}\n\n{DATA_HELP}"
    # Typed values take DATA's place, so it is the words left over by the command's own arguments.
    stack = [click.argument("data", nargs=-1, metavar=f"DATA [{then.upper()}]" if then else "DATA")]
    for title, flags in groups.items():
        stack += [heading(title), *flags.values()]
    # The command's own flags are covered first, so that these headings do not reach them.
    decorated: Command = heading("Options")(with_source)
    for add in reversed(stack):
        decorated = add(decorated)
    return decorated


takes_data_and_other = partial(takes_data, then="other")


def takes_data_flag(command: Command) -> Command:
    """The same under --data, for a command that can do without. It gets a `Source`, or None."""

    @wraps(command)
    def with_source(data: str | None, **given: Any) -> None:
        if data is not None:
            words = [given[word.name] for word in _arguments() if given[word.name]]
            return _run(command, data, {}, words, given)
        if any(value not in (None, False, ()) for value in _take_shared(given).values()):
            raise InputError("the flags that choose columns and rows go with --data FILE")
        return command(None, **given)

    decorated: Command = with_source
    for add in reversed([flag for flags in _FLAGS.values() for flag in flags.values()]):
        decorated = add(decorated)
    data = _one("--data", metavar="FILE", help="Ask about these rows, in place of the suite's.")
    return data(heading("Columns and rows of --data")(decorated))


def _arguments() -> list[click.Argument]:
    parameters = click.get_current_context().command.params
    return [one for one in parameters if isinstance(one, click.Argument)]


def _take_shared(given: dict[str, Any]) -> dict[str, Any]:
    return {name: given.pop(name) for flags in _FLAGS.values() for name in flags if name in given}


def _run(
    command: Command,
    data: str | None,
    typed: dict[str, Any],
    words: list[str],
    given: dict[str, Any],
) -> None:
    """`words` are the positional ones, as they were typed."""
    context = click.get_current_context()
    line = [*context.command_path.split(), *words, *_flags_given(context)]
    source = Source(data, typed, Options(**_take_shared(given)), line)
    try:
        command(source, **given)
    except AmbiguousError as error:
        raise _with_commands(error, line) from None


def _with_commands(question: AmbiguousError, line: list[str]) -> InputError:
    """The question, with a command to paste for each answer."""
    commands = [f"  {shlex.join([*line, *flag_words(one)])}" for one in question.choices]
    lead = "Run one of:" if len(commands) > 1 else "If it is right, run:"
    notes = getattr(question, "__notes__", [])
    return InputError("\n".join([f"{question.problem}. {lead}", *commands[:MAX_ANSWERS], *notes]))


def _check(data: tuple[str, ...], typed: dict[str, Any], own: dict[str, str], most: int) -> None:
    if "points" in typed and len(typed) > 1:
        raise InputError("give --points, or --positives and --negatives, but not both")
    if typed and data:
        raise InputError(
            f"give DATA or typed values, not both; if {quoted(data[0])} is one of the values, "
            "put them all in one pair of quotes"
        )
    if len(data) > most:
        raise InputError(f"there are too many arguments: {listed([*data, *own.values()])}")
    if typed or data:
        return
    if names := " and ".join(own).upper():
        raise InputError(f"DATA or {names} is missing: give DATA and then {names}")
    raise InputError(
        "DATA is missing: give a file, - for standard input, a golden case's id, "
        "--positives and --negatives, or --points"
    )


def _flags_given(context: click.Context) -> list[str]:
    """The flags of the running command, spelled out again from what was parsed."""
    line = []
    for flag in context.command.params:
        is_given = context.get_parameter_source(flag.name) is ParameterSource.COMMANDLINE
        if not (is_given and isinstance(flag, click.Option)):
            continue
        value = context.params[flag.name]
        if isinstance(value, bool):
            line.append((flag.opts if value else flag.secondary_opts)[0])
            continue
        for one in value if flag.multiple else [value]:
            line += [flag.opts[0], str(one)]
    return line
