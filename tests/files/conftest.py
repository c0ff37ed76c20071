import json

import pytest


@pytest.fixture
def auc_of(run, tmp_path):
    """Runs `aucref auc --json` on a file with this content. Adds `auc`, `data` and `results`."""

    def auc_of(content, *flags, name="data.csv"):
        path = tmp_path / name
        if callable(content):
            content(path)
        else:
            path.write_bytes(content.encode() if isinstance(content, str) else content)
        done = run("auc", path, *flags, "--json")
        answer = json.loads(done.out)
        done.data, done.results = answer.get("data"), answer.get("results")
        done.auc = done.results and (done.results[0]["auc"] or {}).get("exact")
        return done

    return auc_of
