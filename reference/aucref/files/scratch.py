"""Where unpacked and piped data wait for the libraries that need a path."""

import atexit
from functools import cache
from tempfile import TemporaryDirectory


@cache
def scratch_folder() -> str:
    """Private to the user, and removed when the program ends."""
    folder = TemporaryDirectory(prefix="aucref-")
    atexit.register(folder.cleanup)
    return folder.name
