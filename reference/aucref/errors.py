"""The two ways in which a question can have no answer."""


class InputError(ValueError):
    """The input is malformed. `index` is the row at fault, counted from 0, if there is one."""

    def __init__(self, problem: str, index: int | None = None) -> None:
        super().__init__(problem, index)
        self.problem = problem
        self.index = index

    def __str__(self) -> str:
        if self.index is None:
            return self.problem
        return f"row {self.index + 1} (index {self.index}): {self.problem}"


class UndefinedError(ValueError):
    """The input is well formed, but the result does not exist: one class only, say."""


def quoted(value: object) -> str:
    """A user's value for a message: short, and with control characters spelled out."""
    text = repr(str(value)) if isinstance(value, str) else str(value)
    text = text if text.isprintable() else ascii(text)
    return text if len(text) <= 60 else f"{text[:57]}..."
