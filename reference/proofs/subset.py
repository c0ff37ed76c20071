"""The part of Python that means the same to Why3 as to the interpreter."""

import ast
from collections import Counter

PLAIN = (
    *(ast.If, ast.Return, ast.Expr, ast.Name, ast.Load, ast.Store, ast.Tuple, ast.BoolOp),
    *(ast.BinOp, ast.Add, ast.Sub, ast.Mult, ast.And, ast.Or),
    *(ast.Eq, ast.NotEq, ast.Lt, ast.LtE, ast.Gt, ast.GtE),
)


class ProofError(Exception):
    """Something that would make the proof say less than it seems to."""

    def __init__(self, line: int, problem: str) -> None:
        super().__init__(f"{line}: {problem}")


def require(condition: object, line: int, problem: str) -> None:
    if not condition:
        raise ProofError(line, problem)


def check_subset(
    function: ast.FunctionDef, body: list[ast.stmt], proved: set[str], taken: set[str]
) -> None:
    """`proved` names the functions that may be called, and `taken` what no variable may hide."""
    parameters = {argument.arg for argument in function.args.args}
    is_plain = not function.args.defaults and len(parameters) == _count(function.args, ast.arg)
    require(is_plain, function.lineno, "parameters must be plain")
    require(body[0].lineno > function.lineno, function.lineno, "the body must start a new line")
    nodes = [node for statement in body for node in ast.walk(statement)]
    for node in nodes:
        line = getattr(node, "lineno", function.lineno)
        problem = f"this {type(node).__name__} is outside the Python that is proved"
        require(_is_modelled(node, proved), line, problem)
        if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            require(node.id not in parameters | proved | taken, line, f"{node.id} is redefined")
        if isinstance(node, ast.For):
            _check_loop_variable(node, function)
    _check_scores(nodes)


def _is_modelled(node: ast.AST, proved: set[str]) -> bool:
    match node:
        case ast.Constant(value):
            return type(value) is int
        case ast.Call(func=ast.Name(name), keywords=[]):
            return name in {"len", "range", *proved}
        case (
            ast.Assign(targets=[ast.Name()])
            | ast.AugAssign(target=ast.Name())
            | ast.While(orelse=[])
            | ast.For(target=ast.Name(), iter=ast.Call(func=ast.Name("range")), orelse=[])
            | ast.Compare(ops=[_])
            | ast.Subscript(ctx=ast.Load())
            | ast.List(elts=[])
            | ast.Call(func=ast.Attribute(), keywords=[])
            | ast.Attribute(attr="append")
        ):
            return True
    return isinstance(node, PLAIN)


def _check_loop_variable(loop: ast.For, function: ast.FunctionDef) -> None:
    """Python keeps a loop variable's last value, where Why3 goes back to its earlier one."""
    name = ast.unparse(loop.target)
    inside = [node for statement in loop.body for node in ast.walk(statement)]
    for node in ast.walk(function):
        if isinstance(node, ast.Name) and node.id == name and node is not loop.target:
            is_read_inside = node in inside and isinstance(node.ctx, ast.Load)
            problem = f"the loop variable {name} may only be read, and only inside its loop"
            require(is_read_inside, node.lineno, problem)


def _check_scores(nodes: list[ast.AST]) -> None:
    """Scores are proved as integers. That holds for any ordered type if they are only compared."""
    uses: Counter[int] = Counter()
    for node in nodes:
        match node:
            case ast.Name("scores"):
                uses[node.lineno] += 1
            case ast.Call(func=ast.Name("len"), args=[ast.Name("scores") as scores]):
                uses[scores.lineno] -= 1
            case ast.Compare(
                left=ast.Subscript(ast.Name("scores") as left),
                comparators=[ast.Subscript(ast.Name("scores") as right)],
            ):
                uses.subtract([left.lineno, right.lineno])
    for line, others in uses.items():
        require(others == 0, line, "a score may only be compared with another score")


def _count(tree: ast.AST, kind: type) -> int:
    return sum(isinstance(node, kind) for node in ast.walk(tree))
