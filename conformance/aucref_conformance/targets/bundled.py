"""The adapters that come with aucref, by name."""

from dataclasses import dataclass
from pathlib import Path

ADAPTERS = Path(__file__).parents[1] / "adapters"
LANGUAGES = {".py": "Python", ".R": "R", ".cjs": "JavaScript"}


@dataclass(frozen=True)
class Bundled:
    file: str
    packages: str  # as its language's installer names them
    call: str  # the binary AUC, as the adapter calls it
    arguments: tuple[str, ...] = ()

    @property
    def path(self) -> Path:
        return ADAPTERS / self.file

    @property
    def language(self) -> str:
        return LANGUAGES[self.path.suffix]


BUNDLED = {
    "sklearn": Bundled("for_sklearn.py", "scikit-learn", "roc_auc_score(y, s)"),
}
ALIASES = {"scikit-learn": "sklearn", "pyspark": "spark"}


def bundled_name(text: str) -> str | None:
    """The name under which `text` is bundled, if it is.

    >>> bundled_name("scikit_learn"), bundled_name("mylib")
    ('sklearn', None)
    """
    name = text.lower().replace("_", "-")
    name = ALIASES.get(name, name)
    return name if name in BUNDLED else None
