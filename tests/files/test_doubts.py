"""Where a result may be of the wrong rows, order or class, the file is read rightly or refused.

Each case runs through the command and through `read`, which must agree.
"""

import json
import shlex
import sys
from fractions import Fraction
from importlib import import_module

import pandas as pd
import polars as pl
import pyarrow as pa
import pyarrow.parquet as pq
import pyreadstat
import pytest

from aucref import AmbiguousError, DoubtError, InputError, read
from aucref.files.options import DOUBTS
from aucref_cli.flags import flag_words

LABELS, SCORES = [1, 0, 1, 1, 0], [0.9, 0.8, 0.8, 0.8, 0.1]  # 5/6
COUNTS = {"events": "bad", "total": "n", "score": "pd"}
GRADES = "grade,pd,n,bad\nA,.01,100,1\nB,.02,50,2\nC,.05,20,4\n"
# Of 163 non-defaults, those of A beat 99/2, those of B 99 + 48/2, and those of C 147 + 16/2.
GRADES_AUC = Fraction(99 + 2 * 246 + 4 * 310, 2 * 7 * 163)
GRADED = pd.DataFrame(
    {"label": LABELS, "score": pd.Categorical([1, 2, 2, 2, 4], [4, 3, 2, 1], True)}
)


def rows(header, *columns):
    return "\n".join([header, *(",".join(map(str, row)) for row in zip(*columns, strict=True))])


@pytest.fixture
def both(auc_of, tmp_path):
    """What `read` gives, after checking that the command gives its AUC or fails alike."""

    def both(content, **options):
        done = auc_of(content, *flag_words(options))
        try:
            data = read(tmp_path / "data.csv", **options)
        except InputError as error:
            assert done.code == 2
            assert "--" not in str(error)
            assert not isinstance(error, DoubtError) or f"--accept {error.name}" in done.err
            raise
        assert done.auc == str(data.parts[0].auc)
        account = json.loads(json.dumps(data.reading.as_json()))
        assert done.data | {"notes": []} == account | {"notes": []}  # those spell flags as flags
        return data

    return both


TENS, HALVES = range(10), [0] * 5 + [1] * 5
STOPS = {
    "confidence": (rows("y,p", [0, 1] * 10, [0.5 + k / 40 for k in range(20)]), {}),
    "direction": (rows("y,p", HALVES, TENS[::-1]), {}),
    "direction, by name": ("y,prob_0\n1,.2\n0,.6\n", {}),
    "empty-cells": (
        "split,y,p\ntest,1,.9\ntest,0,.8\n,1,.2\ntrain,0,.1\n",
        {"where": "split=test"},
    ),
    "fractional-counts": ("pd,n,bad\n.1,50,.5\n.2,60,2\n", COUNTS),
    "frequencies": ("y,p,count\n1,1,3\n0,1,33\n1,2,30\n0,2,2\n1,3,9\n", {}),
    "hard-predictions": ("y_true,y_pred\n1,1\n0,0\n1,0\n", {}),
    "lost-order": (GRADED.to_parquet, {}),
    "lost-rows": ('y,p,z\n1,.5,"a\n0,.7,b\n1,.3,c"\n0,.2,d\n', {}),
    "perfect": (rows("churn,probability", HALVES, TENS), {}),
    "perfect, beside the truth": (rows("bought,Label,Score", [0, 1] * 5, HALVES, TENS), {}),
    "total-row": ("id,label,score\na,1,.9\nb,0,.2\nMax,1,.9\n", {}),
    "total-row, no name": (GRADES + ",.02,170,7\n", COUNTS),
    "total-row, another name": (GRADES + "Portfolio,.02,170,7\n", COUNTS),
    "total-row, sorted": (GRADES.replace("C,", "Book,.02,170,7\nC,"), COUNTS),
    "total-row, of some": (GRADES.replace("C,", "Investment,.013,150,3\nC,"), COUNTS),
    "total-row, with a row that is dropped": (
        GRADES + "Unrated,,30,1\nPortfolio,.02,200,8\n",
        COUNTS | {"drop_missing": True},
    ),
    "total-row, rounded": (GRADES + "Total,.02,171,7\n", COUNTS),
    "unmatched-ids": ("id,id.1,y,p\n7,7,1,.9\n8,9,0,.2\n9,8,1,.5\n", {}),
    "unmatched-ids, any names": ("mrn,pred_id,y,p\n7,7,1,.9\n8,9,0,.2\n9,8,1,.5\n", {}),
    "unmatched-ids, repeated": (rows("pid,mrn,y,p", "aabbcc", "bacbac", [0, 1] * 3, range(6)), {}),
    "unmatched-ids, far apart": (
        rows("pid,mrn,y,p", range(3000), range(3000)[::-1], [0, 1] * 1500, range(3000)),
        {},
    ),
}


@pytest.mark.parametrize("case", STOPS)
def test_a_doubt_stops_until_it_is_accepted(both, case):
    (content, options), name = STOPS[case], case.partition(",")[0]
    with pytest.raises(DoubtError) as stop:
        both(content, **options)
    assert stop.value.name == name
    other = next(doubt for doubt in DOUBTS if doubt != name)
    with pytest.raises(DoubtError):
        both(content, **options, accept=other)
    for answer in stop.value.choices:
        data = both(content, **options | answer)
    assert ["accept", name] in data.reading.facts()


def test_every_doubt_is_tried():
    assert {case.partition(",")[0] for case in STOPS} | {"repeated-ids"} == set(DOUBTS)


def test_a_misspelled_doubt_is_refused(both):
    with pytest.raises(InputError, match="'directions' is none of"):
        both(GRADES, accept="directions")


@pytest.mark.parametrize(
    "content",
    [
        "y,p\n1,.1\n0,.8\n1,.8\n0,.9\n",  # so low an AUC of four rows may be chance
        rows(
            "y,p", [0, 1] * 1500, [1 - at / 4000 for at in range(3000)]
        ),  # sorted; not all above 1/2
        "id,label,score\nmax,1,.9\nb,0,.2\nmax,1,.9\n",
        "user_id,item_id,y,p\n1,2,1,.9\n1,1,0,.2\n2,1,1,.5\n2,2,0,.1\n",
        rows(
            "user_id,item_id,y,p",
            [*range(1500)] * 2,
            [*range(1499, 0, -1)] * 2 + [0, 1],
            [0, 1] * 1500,
            range(3000),
        ),
        "id,id.1,y,p\n7,7.0,1,.9\n8,8.0,0,.2\n",
        rows("label,score", HALVES, TENS),
    ],
)
def test_what_is_no_doubt(both, content):
    assert both(content).reading.notes == ()


@pytest.mark.parametrize(
    "content", [GRADES + "Total,.02,170,7", GRADES.replace("A,", "ALL,0,170,7\nA,")]
)
def test_a_total_that_is_called_one_is_left_out(both, content):
    data = both(content, **COUNTS)
    assert data.only().auc == GRADES_AUC
    assert ["rows", "3 of 4 (1 left out as a total)"] in data.reading.facts()
    graded = COUNTS | {"score": "grade", "order": "A,B,C"}
    assert both(content, **graded).only().auc == GRADES_AUC


def test_a_grade_may_be_called_average(both):
    assert both(GRADES.replace("B,", "Average,"), **COUNTS).only().auc == GRADES_AUC


@pytest.mark.parametrize("delimiter", ";,")
def test_a_point_in_a_count_may_mark_thousands(both, delimiter):
    content = "pd,n,bad\n1,1.200,5\n2,3.000,40\n".replace(",", delimiter)
    with pytest.raises(AmbiguousError, match="may be for decimals or for thousands"):
        both(content, **COUNTS)
    assert both(content, **COUNTS, decimal=",").only().negatives == 4200 - 45


@pytest.mark.parametrize("name", ["patient_id", "pid", "MRN", "borrower", "Customer No"])
def test_ids_that_repeat_under_an_interval(auc_of, run, tmp_path, name):
    content = rows(f"{name},fold,y,p", "abcd" * 2, "11112222", [1, 0] * 4, [0.9, 0.8, 0.8, 0.1] * 2)
    done = auc_of(content, "--ci")
    assert (done.code, shlex.join(["--cluster", name]) in done.err) == (2, True)
    for flags in ("", "--ci --where fold=1", "--ci --accept repeated-ids"):
        assert auc_of(content, *flags.split()).code == 0
    assert auc_of(content, "--ci", "--cluster", name).code == 0
    data = read(tmp_path / "data.csv")
    data.reread(by="fold").check_independent()
    for check in (
        data.check_independent,
        lambda: data.reread(by="fold").check_independent(pooled=True),
    ):
        with pytest.raises(DoubtError, match=f"cluster='{name}'"):
            check()


def test_an_id_that_passed_through_floats_is_the_same_id(both):
    content = "g,y,p\n17,1,.9\n17.0,0,.8\n017,1,.2\n017,0,.1\n"
    assert both(content, by="g").groups == [(("g", "017"),), (("g", "17"),)]
    assert both(content, where="g=17").reading.rows_used == 2
    assert both(content, cluster="g").only().clusters.tolist() == [0, 0, 1, 1]


def test_an_accent_is_the_same_however_it_is_encoded(both):
    """macOS writes ü in a file's name as u and a mark. Rows of the two spellings look alike."""
    whole, parted = "Z\u00fcrich", "Zu\u0308rich"
    content = f"g,y,p\n{whole},1,.9\n{parted},0,.8\nZurich,1,.2\nZurich,0,.1\n"
    assert both(content, by="g").groups == [(("g", "Zurich"),), (("g", whole),)]
    assert [both(content, where=f"g={g}").reading.rows_used for g in (whole, parted)] == [2, 2]
    assert both(content, cluster="g").only().clusters.tolist() == [0, 0, 1, 1]


def test_a_grade_is_text(both):
    content = "y,grade\n0,1.1\n1,1.2\n0,1.9\n1,1.10\n"
    with pytest.raises(InputError, match=r"line 5: .* does not list '1.10'"):
        both(content, order="1.1,1.2,1.9")
    assert both(content, order="1.1,1.2,1.9,1.10").only().auc == Fraction(3, 4)


@pytest.mark.parametrize("kind", ["Stata", "SPSS"])
def test_a_code_means_its_label(both, kind):
    def saved(names, **scores):
        frame = pd.DataFrame({"y": [1 - y for y in LABELS], "p": SCORES} | scores)
        write = pyreadstat.write_dta if kind == "Stata" else pyreadstat.write_sav
        return lambda path: write(frame, path, variable_value_labels=names)

    assert both(saved({"y": {0: "Yes", 1: "No"}})).only().auc == Fraction(5, 6)
    dead = saved({"y": {0: "dead", 1: "alive"}})
    with pytest.raises(AmbiguousError, match="say which is positive"):
        both(dead)
    assert (
        both(dead, pos_label="dead").only().auc
        == both(dead, pos_label=0).only().auc
        == Fraction(5, 6)
    )
    levels = saved(
        {"y": {0: "Yes", 1: "No"}, "p": {0: "high", 1: "low", 2: "mid"}}, p=[0, 2, 2, 2, 1]
    )
    with pytest.raises(DoubtError, match="order='high,low,mid'"):
        both(levels)
    assert both(levels, order="low,mid,high").only().auc == Fraction(5, 6)
    assert both(levels, score="p", order="1,2,0").only().auc == Fraction(5, 6)


def coded(labels, **columns):
    frame = pd.DataFrame(columns)
    return lambda path: pyreadstat.write_sav(frame, path, variable_value_labels=labels)


def test_yes_and_no_mean_their_labels_beside_a_code_without_one(both):
    content = coded({"y": {0: "Yes", 1: "No"}}, y=[0, 1, 0, 0, 1, 9], p=[*SCORES, 0.5])
    assert both(content, label="y", where=["y=0", "y=1"]).only().auc == Fraction(5, 6)


def test_a_typed_code_does_not_rule_its_column_out(both):
    content = coded({"died": {0: "alive", 1: "dead"}}, died=LABELS, smoker=HALVES[3:8], p=SCORES)
    with pytest.raises(AmbiguousError, match="'died' and 'smoker' could each be the label"):
        both(content, pos_label=1)
    labels = {"risk": {1: "low", 2: "mid", 3: "high"}}
    content = coded(labels, y=LABELS, risk=[3, 2, 2, 2, 1], region=[1, 2, 3, 1, 2])
    with pytest.raises(AmbiguousError, match=r"'risk'.* could each be the score"):
        both(content, order="1,2,3")


@pytest.mark.parametrize("names", [["p_cat", "p_dog"], ["p_1", "p_2"]])
def test_a_class_s_column_may_be_named_after_its_label_or_its_code(tmp_path, names):
    frame = pd.DataFrame([[1, 0.9, 0.1], [2, 0.2, 0.8]], columns=["y", *names])
    pyreadstat.write_sav(frame, tmp_path / "a", variable_value_labels={"y": {1: "cat", 2: "dog"}})
    data = read(tmp_path / "a", multiclass=True)
    assert (data.classes, data.reading.scores) == (["cat", "dog"], tuple(names))


def test_what_pandas_writes_for_a_categorical_label(both):
    sick = pd.Categorical(["Yes" if y else "No" for y in LABELS], ["Yes", "No"])
    assert both(pd.DataFrame({"sick": sick, "p": SCORES}).to_stata).only().auc == Fraction(5, 6)


TEXTS = GRADED.assign(score=GRADED["score"].cat.rename_categories(str))
ENUM = pl.DataFrame({"label": LABELS, "score": pl.Series(list("12224"), dtype=pl.Enum([*"4321"]))})


@pytest.mark.parametrize(
    "write",
    [
        GRADED.to_feather,
        TEXTS.to_parquet,
        lambda path: TEXTS.to_parquet(path, row_group_size=2),
        ENUM.write_ipc,
        ENUM.write_parquet,
        lambda path: ENUM.write_parquet(path, row_group_size=2),
    ],
)
def test_an_ordered_categorical_is_scored_by_its_order(both, write):
    assert both(write).only().auc == Fraction(5, 6)


@pytest.mark.parametrize(
    "write",
    [
        GRADED.to_parquet,
        lambda path: TEXTS.to_parquet(path, use_dictionary=False),
        lambda path: pq.write_table(pa.table(GRADED).replace_schema_metadata(), path),
    ],
)
def test_an_order_that_parquet_did_not_keep_is_asked_for(both, write):
    with pytest.raises(DoubtError, match="does not say which is lowest"):
        both(write)
    assert both(write, order="4,3,2,1").only().auc == Fraction(5, 6)


@pytest.mark.parametrize("writer", ["polars", "arrow"])
def test_an_enum_is_not_scored_by_value_without_pyarrow(both, tmp_path, monkeypatch, writer):
    ENUM.write_parquet(tmp_path / "enum")
    if writer == "arrow":  # as R writes an ordered factor, with no word from pandas or polars
        arrow, parquet = map(import_module, ("pyarrow", "pyarrow.parquet"))
        table = ENUM.to_arrow()
        parquet.write_table(arrow.table(table.columns, table.column_names), tmp_path / "enum")
    for name in ("pyarrow", "pyarrow.parquet"):
        monkeypatch.setitem(sys.modules, name, None)
    with pytest.raises(DoubtError):
        both((tmp_path / "enum").read_bytes())
