"""A method's module as Why3 is to read it: the proved functions, on the lines where they ship.

Every function but `area` is proved. What is left over is trusted, so it must be just what is
written here, and each way in which a proof could pass and mean nothing is refused.
"""

import ast
import builtins
import io
import re
import tokenize

from subset import ProofError, check_subset, require

RESULT = "ensures result == auc(scores, labels, weights)"
SAMPLE = "requires is_sample(scores, labels, weights)"
ROWS = "scores, labels, weights = sample.rows()"

# For each method: its main function, that function's contract, and the body of `area`.
METHODS = {
    "trapezoid": (
        "sweep(scores, labels, weights, order)",
        [f"{SAMPLE} and highest_first(order, scores)", RESULT],
        [
            ROWS,
            "order = sorted(range(len(scores)), key=scores.__getitem__, reverse=True)",
            "return Fraction(*sweep(scores, labels, weights, order))",
        ],
    ),
    "pairwise": (
        "count_pairs(scores, labels, weights)",
        [SAMPLE, RESULT],
        [
            "pairs = int(sample.labels.sum()) * int((~sample.labels).sum())",
            "return Fraction(*count_pairs(*sample.rows()))",
        ],
    ),
    "ranks": (
        "rank_sum(scores, labels, weights, order)",
        [f"{SAMPLE} and lowest_first(order, scores)", RESULT],
        [
            ROWS,
            "order = sorted(range(len(scores)), key=scores.__getitem__)",
            "return Fraction(*rank_sum(scores, labels, weights, order))",
        ],
    ),
}
IMPORTS = (
    "from fractions import Fraction",
    "from typing import Any",
    "from aucref.errors import InputError",
    "from aucref.sample import Sample",
)
TAKEN = {*dir(builtins), *(line.split()[-1] for line in IMPORTS), "append", "empty", "ref"}

KEYWORD = "(requires|ensures|invariant|variant|assert|call)"
ANNOTATION = re.compile(rf" *#@ {KEYWORD} [\w ()\[\],.<>=!+*-]+", re.ASCII)
MISTYPED = re.compile(rf"@|^#\W*({KEYWORD}|assume)\b")


def lift(method: str, source: str, lemmas: set[str]) -> str:
    """Drops docstrings, type hints and plain comments, and changes no statement."""
    signature, contract, trusted = METHODS[method]
    functions = _functions(ast.parse(source))
    require("area" in functions, 1, "area is missing")
    _check_area(functions.pop("area"), trusted)
    shipped = _without_plain_comments(source)
    lifted = [""] * len(shipped)
    contracts = {}
    for function in functions.values():
        first, *_ = body = _body(function)
        check_subset(function, body, set(functions), TAKEN)
        header = f"{function.name}({', '.join(argument.arg for argument in function.args.args)})"
        preamble = range(function.lineno, first.lineno - 1)
        notes = [line for line in preamble if shipped[line].lstrip().startswith("#@")]
        contracts[header] = [shipped[line].split("#@ ")[-1] for line in notes]
        has_result = any(clause.startswith("ensures") for clause in contracts[header])
        require(has_result, function.lineno, f"{function.name} has no contract")
        lifted[function.lineno - 1] = f"def {header}:"
        for line in (*notes, *range(first.lineno - 1, function.end_lineno or 0)):
            lifted[line] = shipped[line]
    _check_annotations(shipped, lifted, lemmas)
    wanted = f"the contract of {signature} must be: {'; '.join(contract)}"
    require(contracts.get(signature) == contract, 1, wanted)
    return "\n".join(lifted)


def _functions(module: ast.Module) -> dict[str, ast.FunctionDef]:
    functions: dict[str, ast.FunctionDef] = {}
    for statement in _body(module):
        line, text = statement.lineno, ast.unparse(statement)
        if isinstance(statement, ast.FunctionDef):
            name = statement.name
            require(name not in functions and name not in TAKEN, line, f"{name} is redefined")
            require(not statement.decorator_list, line, f"{name} is decorated")
            functions[name] = statement
        elif text not in IMPORTS and not re.fullmatch(r"MAX_PAIRS = \d+", text):
            raise ProofError(line, "this statement could replace what is proved")
    return functions


def _check_area(area: ast.FunctionDef, trusted: list[str]) -> None:
    found = []
    for statement in _body(area):
        match statement:
            case ast.If(body=[ast.Raise()], orelse=[]):
                pass  # a refusal cannot give a wrong value
            case _:
                found.append(ast.unparse(statement))
    require(found == trusted, area.lineno, f"area is trusted, so must be: {'; '.join(trusted)}")


def _without_plain_comments(source: str) -> list[str]:
    """The lines, with an annotation that a backslash continues joined onto its first."""
    lines = source.split("\n")
    tokens = tokenize.generate_tokens(io.StringIO(source).readline)
    for token in reversed([token for token in tokens if token.type == tokenize.COMMENT]):
        number, column = token.start
        if not token.string.startswith("#@"):
            require(not MISTYPED.search(token.string), number, "a mistyped annotation")
            lines[number - 1] = token.line[:column].rstrip()
        elif token.string.endswith("\\") and lines[number].lstrip().startswith("#@"):
            lines[number - 1] = lines[number - 1][:-1] + lines[number].lstrip("#@ ")
            lines[number] = ""
    return lines


def _check_annotations(shipped: list[str], lifted: list[str], lemmas: set[str]) -> None:
    for number, (line, kept) in enumerate(zip(shipped, lifted, strict=True), start=1):
        if "#" in kept:
            require(ANNOTATION.fullmatch(kept), number, f"an annotation must be one of {KEYWORD}")
            call = re.search(r"#@ call +(\w*)", kept)
            require(not call or call[1] in lemmas, number, "only a lemma may be called")
        else:
            require(not line.lstrip().startswith("#@"), number, "an annotation would go unread")


def _body(node: ast.Module | ast.FunctionDef) -> list[ast.stmt]:
    has_docstring = ast.get_docstring(node) is not None and len(node.body) > 1
    return node.body[1:] if has_docstring else node.body
