"""Checks every method on every small sample, through `aucref.auc`, on all cores.

The tests go as far as CI has time for. This command goes further.
"""

import argparse
import os
import sys
from concurrent.futures import ProcessPoolExecutor
from fractions import Fraction
from functools import partial
from itertools import islice, product

import aucref
from aucref_properties.enumeration import arrangements, orderings

METHODS = ("trapezoid", "pairwise", "ranks", "vectorised")


def weightings(size):
    """Each arrangement, with each row weighing 1/2, 1 or 3."""
    for rows, weights in product(arrangements(size), product([0.5, 1.0, 3.0], repeat=size)):
        yield *rows, weights


FAMILIES = {"arrangements": arrangements, "orderings": orderings, "weightings": weightings}


def definition(labels, scores, weights=None):
    exact = map(Fraction, weights) if weights else [1] * len(labels)
    rows = list(zip(labels, scores, exact, strict=True))
    positives = [(score, weight) for label, score, weight in rows if label]
    negatives = [(score, weight) for label, score, weight in rows if not label]
    pairs = [(x, y, u * v) for x, u in positives for y, v in negatives]
    wins = sum(weight for x, y, weight in pairs if x > y)
    ties = sum(weight for x, y, weight in pairs if x == y)
    return Fraction(2 * wins + ties, 2 * sum(weight for _, _, weight in pairs))


def check_one(labels, scores, weights=None, *, methods=METHODS):
    expected = definition(labels, scores, weights)
    for method in methods:
        got = aucref.auc(labels, scores, sample_weight=weights, method=method)
        if got != expected:
            raise AssertionError(f"{method} gives {got}, not {expected}: {labels, scores, weights}")


def check(family, size, part=0, parts=1):
    """Checks one of `parts` equal shares of the samples, and returns how many that was."""
    count = 0
    for rows in islice(FAMILIES[family](size), part, None, parts):
        check_one(*rows)
        count += 1
    return count


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    for family, default in zip(FAMILIES, (12, 7, 6), strict=True):
        about = f"up to this many rows (default {default})"
        parser.add_argument(f"--{family}", type=int, default=default, metavar="N", help=about)
    cores = os.cpu_count() or 1
    with ProcessPoolExecutor(cores) as pool:
        for family, largest in vars(parser.parse_args()).items():
            for size in range(2, largest + 1):
                count = sum(pool.map(partial(check, family, size, parts=cores), range(cores)))
                print(f"{family} of {size} rows: all {count:,} agree", flush=True)


if __name__ == "__main__":
    try:
        main()
    except AssertionError as error:
        sys.exit(str(error))
