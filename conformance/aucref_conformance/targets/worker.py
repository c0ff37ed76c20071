"""Serves a Python function or adapter file: `python worker.py TARGET [ARGUMENT]...`.

This file is run by path, in an interpreter that has NumPy but perhaps not aucref, and may be as
old as Python 3.7. It speaks the protocol of docs/protocol.md, except that a request's arrays
follow its line as raw bytes, which is what makes 2**24 rows affordable.
"""

from __future__ import annotations

import contextlib
import importlib
import importlib.util
import inspect
import json
import os
import sys
import traceback
import warnings
from typing import Any, BinaryIO

FUNCTIONS = ("auc", "batches", "curve", "partial", "multiclass", "delong")
BUNDLED = os.path.join(os.path.dirname(os.path.dirname(os.path.abspath(__file__))), "adapters")


class NotFound(Exception):
    """The target's file or module holds nothing to call."""


def import_file(path: str) -> Any:
    folder, name = os.path.split(os.path.splitext(os.path.abspath(path))[0])
    if folder != BUNDLED:
        while os.path.exists(os.path.join(folder, "__init__.py")):  # relative imports need it
            folder, package = os.path.split(folder)
            name = f"{package}.{name}"
        sys.path[:0] = [folder, os.getcwd()]
    spec: Any = importlib.util.spec_from_file_location(name, path)
    module = importlib.util.module_from_spec(spec)
    sys.modules.setdefault(name, module)
    spec.loader.exec_module(module)
    return module


def load(target: str) -> tuple[dict[str, Any], dict[str, Any]]:
    """The target's functions by operation, and what it says of itself."""
    if target.endswith(".py") and os.path.isfile(target):
        module = import_file(target)
        found = {name: getattr(module, name, None) for name in FUNCTIONS}
        # A class is no operation: `partial` may well be the one from functools.
        functions = {name: f for name, f in found.items() if callable(f) and type(f) is not type}
        if not functions:
            raise NotFound(
                f"it defines none of {', '.join(FUNCTIONS)}. Name a function as {target}:NAME"
            )
        return functions, getattr(module, "DECLARATION", {})
    where, _, attributes = target.rpartition(":")
    if where.endswith(".py"):
        function = import_file(where)
    else:
        sys.path.insert(0, os.getcwd())
        function = importlib.import_module(where)
    for attribute in attributes.split("."):
        function = getattr(function, attribute, None)
    if not callable(function):
        raise NotFound(f"{where} has no function named {attributes}")
    return {"auc": function}, {"version": version_of(function)}


def version_of(function: Any) -> str:
    package = (getattr(function, "__module__", None) or "").partition(".")[0]
    return str(getattr(sys.modules.get(package), "__version__", ""))


def weight_parameter(function: Any) -> inspect.Parameter | None:
    try:
        return inspect.signature(function).parameters.get("sample_weight")
    except (TypeError, ValueError):  # C code may have no signature
        return None


def operations(functions: dict[str, Any]) -> list[str]:
    if weight_parameter(functions.get("auc")):
        return ["auc", "weights", *(name for name in functions if name != "auc")]
    return list(functions)


def call(functions: dict[str, Any], request: dict[str, Any]) -> Any:
    operation, labels = request["operation"], request["labels"]
    scores = request["scores"].astype(request["dtype"])
    if operation == "echo":
        return scores
    if operation not in functions:
        raise NotFound(f"there is no function for {operation}")
    function = functions[operation]
    if request.get("tensors"):  # this and "swapped" are tried only to give advice on wiring
        labels, scores = map(sys.modules["torch"].from_numpy, (labels, scores))
    if request.get("swapped"):
        return function(scores, labels)
    if operation == "batches":
        batches, start = [], 0
        for size in request["batches"]:
            rows = slice(start, start + size)
            batches.append((labels[rows].copy(), scores[rows].copy()))
            start += size
        return function(batches)
    if "weights" in request:
        return function(labels, scores, sample_weight=request["weights"])
    weight = weight_parameter(function)
    if weight and weight.default is weight.empty:  # it cannot be called without weights
        return function(labels, scores, sample_weight=sys.modules["numpy"].ones(len(labels)))
    options = [request[key] for key in ("max_fpr", "average") if key in request]
    return function(labels, scores, *options)


def reply(functions: dict[str, Any], request: dict[str, Any]) -> dict[str, Any]:
    try:
        result = call(functions, request)
    except SystemExit:
        raise
    except BaseException as error:  # a panic in Rust code is not an Exception
        with contextlib.suppress(ValueError):  # it has closed the log
            traceback.print_exc(limit=-3)
        return {"error": describe(error)}
    try:
        if request["operation"] == "echo":
            return {"value": result.tolist()}
        if request["operation"] == "curve":
            fpr, tpr = result
            return {"value": {"fpr": [float(x) for x in fpr], "tpr": [float(y) for y in tpr]}}
        return {"value": None if type(result).__name__ == "NAType" else float(result)}
    except Exception:
        wanted = "two sequences, fpr and tpr" if request["operation"] == "curve" else "a number"
        shown = "None" if result is None else f"a value of type {type(result).__name__}"
        return {"junk": f"returned {shown}, not {wanted}"}


def describe(error: BaseException) -> str:
    if isinstance(error, NotFound):
        return str(error)
    name = "MemoryError" if isinstance(error, MemoryError) else type(error).__name__
    return f"{name}: {str(error).strip()[:1000]}".rstrip(": ")


def serve(target: Any, requests: BinaryIO, replies: BinaryIO) -> None:
    """Answers until `requests` ends. `target` is a function, or text that names one."""

    def send(message: dict[str, Any]) -> None:
        replies.write(json.dumps(message, default=str).encode() + b"\n")
        replies.flush()

    try:
        import numpy as np

        if callable(target):
            functions, declared = {"auc": target}, {"version": version_of(target)}
        else:
            functions, declared = load(target)
        send({"protocol": 1, "operations": operations(functions), **declared})
    except Exception as error:
        if not isinstance(error, (NotFound, ModuleNotFoundError)):
            traceback.print_exc(limit=-3)
        return send({"error": describe(error)})
    for line in iter(requests.readline, b""):
        request = json.loads(line)
        for name, dtype, shape in request["arrays"]:
            request[name] = np.empty(shape, dtype)
            requests.readinto(request[name].reshape(-1).view("u1"))  # type: ignore[attr-defined]
        send(reply(functions, request))


def main(target: Any) -> None:
    """Serves on private copies of stdin and stdout, out of the target's reach."""
    import resource

    # An all-pairs array on a large case should fail at once, not bring the machine down.
    half = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE") // 2
    with contextlib.suppress(ValueError, OSError):  # a lower limit is set already
        resource.setrlimit(resource.RLIMIT_DATA, (half, half))
    warnings.simplefilter("ignore")
    with open(os.dup(0), "rb") as requests, open(os.dup(1), "wb") as replies:
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        os.dup2(2, 1)
        with open(0) as sys.stdin, open(2, "w", 1, "utf-8", "replace", closefd=False) as log:
            sys.stdout = sys.stderr = log
            serve(target, requests, replies)


if __name__ == "__main__":
    # This folder's modules must not stand in for the target's.
    sys.path[:] = [p for p in sys.path if p != os.path.dirname(os.path.realpath(__file__))]
    del sys.argv[0]
    main(sys.argv[0])
    os._exit(0)  # without waiting for threads that the target left running
