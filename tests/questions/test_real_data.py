"""The samples like real data: the same everywhere, as varied as promised, and each replayable."""

import hashlib
import re
from dataclasses import replace

import numpy as np
import pytest

import zoo
from aucref import InputError
from aucref_conformance.examination import examine
from aucref_conformance.judging.scope import as_sent
from aucref_conformance.operations import as_said, declared
from aucref_conformance.operations.declaring import everything
from aucref_conformance.questions.choosing import chosen
from aucref_conformance.questions.probe import DEFAULT, SMALL
from aucref_conformance.questions.probes import probes
from aucref_conformance.questions.spelled import id_of, question_of
from in_process import of_function

OFFERED = everything(weighted=["partial", "multiclass"], batched=["curve"])
REAL = dict(probe[:2] for probe in probes(OFFERED, SMALL, 0, "real"))


def test_a_recipe_builds_its_question_with_numpy_alone():
    for question in REAL.values():
        names = {"np": np}
        exec(question.recipe, names)
        assert np.array_equal(names["y"], question.labels)
        assert np.array_equal(names["s"], question.scores)
        assert np.array_equal(names.get("w"), question.weights)
    assert replace(question, scores=question.scores + 1).recipe == ""


def test_no_recipe_calls_a_function_whose_last_bit_differs_between_machines():
    text = "".join(question.recipe for question in REAL.values())
    assert not [
        name
        for name in ("exp(", "log", "randn", ".sum(", "mean(", "**")
        if name in text.replace("logits", "")
    ]


def test_an_id_keeps_its_input():
    """Ids are permanent. The digest is the same under NumPy 1.26 and 2.4."""
    digest = hashlib.sha256()
    for name in sorted(name for name in REAL if re.fullmatch(r"real/seed0-\d+(@weights)?", name)):
        for column in (column for column in REAL[name].arrays if column is not None):
            digest.update(column.tobytes())
    assert digest.hexdigest()[:16] == "161520465e326aa0"


def test_the_samples_are_untidy():
    weights = [q.weights for q in REAL.values() if q.weights is not None]
    assert min(w.min() for w in weights) < 1e-7 and max(w.max() for w in weights) > 100
    assert any(abs(w.sum() - 1) < 1e-12 for w in weights)
    shares = [q.labels.mean() for q in REAL.values() if q.is_plain]
    assert min(shares) < 0.01 and max(shares) > 0.98
    assert max(len(q.batches or ()) for q in REAL.values()) > 200
    assert max(q.scores.shape[1] for q in REAL.values() if q.scores.ndim == 2) > 20
    assert len({q.parameters.get("max_fpr") for q in REAL.values()}) > 50


@pytest.mark.slow
def test_every_operation_is_asked_at_every_order_of_magnitude():
    sizes = {}
    for _, question, _ in probes(everything(), DEFAULT, 0, "real"):
        sizes.setdefault(question.needs, set()).add(len(str(len(question))))
    # These cost far more a row, and a report says how far each was asked.
    digits = dict.fromkeys(
        ["pr_curve", "multilabel", "multiclass_pr_area", "multilabel_pr_area"], 5
    )
    digits["concordance"] = 6
    assert sizes == {one: set(range(1, digits.get(one, 7) + 1)) for one in everything().offers}


@pytest.mark.parametrize("said", [{"dtype": "float16"}, {"bins": 10}, {"scores": "probabilities"}])
def test_the_samples_keep_within_a_declaration(said):
    declaration = declared(said)
    for name, question, _ in probes(declaration, SMALL, 0, "real"):
        if "logits" in name and "dtype" not in said:
            assert as_sent(question, declaration) == "the scores are not probabilities"
        else:
            assert as_sent(question, declaration).recipe == question.recipe


def test_logits_come_in_float32_and_saturate_its_sigmoid():
    asked = [p.question for p in probes(declared(in_python=True), DEFAULT, 0, "real/seed0-logits")]
    assert {question.form for question in asked} == {"", "float32-scores"}
    for scores in (question.scores for question in asked):
        assert np.array_equal(scores, scores.astype(np.float32))
        merged = np.unique(scores[1 / (1 + np.exp(-scores.astype(np.float32))) == 1])
        assert len(merged) > 1  # distinct scores that become a tie


def test_an_id_replays_whatever_the_seed_of_the_run():
    for name in list(REAL)[::150]:
        (again,) = chosen(OFFERED, [name], seed=5, thorough=False)
        assert id_of(again.question) == id_of(REAL[name])


def test_a_spelled_id_gives_back_every_bit():
    typed = declared(as_said(OFFERED), in_python=True)
    for _, question, _ in [*probes(typed, SMALL, 0, "types"), *probes(typed, SMALL, 0, "real")]:
        if len(question) < 10:
            again = question_of(id_of(question), typed)
            assert all(map(np.array_equal, again.arrays, question.arrays))
            for field in ("operation", "parameters", "batches", "form"):
                assert getattr(again, field) == getattr(question, field)


@pytest.mark.parametrize(
    "rest",
    ["auc", "auc/labels=0,1/scores=1", "auc/labels=0,2/scores=1,2", "area/labels=0,1/scores=1,2",
     "auc/labels=0,1/scores=1,x", "auc/labels=0,1/scores=1,2/cut=1",
     "partial/labels=0,1/scores=1,2"],
)  # fmt: skip
def test_a_misspelled_id_is_refused(rest):
    with pytest.raises(InputError, match="does not spell an input"):
        question_of(f"rows/{rest}", OFFERED)


@pytest.mark.parametrize("seed", range(3))
def test_a_float32_sigmoid_is_wrong_on_everyday_data(seed):
    target = of_function(zoo.after_a_float32_sigmoid, precision="float32")
    assert not examine(target, only=f"real/seed{seed}-logits10000", seed=seed).conforms
