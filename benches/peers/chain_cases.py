"""The comparisons for discounted rewards and for fitting a chain to a log."""

import csv

from cases import Bench, cell

RATE = "0.05"


def rewards(bench: Bench, states: int) -> None:
    """Each program solves for every state, and prints two."""
    amounts = bench.folder / f"rewards-{states}.csv"
    bench.must_succeed(bench.script("with_rewards", "write", amounts, states, bench.seed))
    for family, methods in [
        ("banded", {"SciPy, sparse LU": "lu", "SciPy, BiCGSTAB": "bicgstab"}),
        ("linked", {"SciPy, BiCGSTAB": "bicgstab", "SciPy, GMRES": "gmres"}),
    ]:
        path = bench.generate(family, states)
        options = ["--discount", RATE, "--from", f"1,{states}"]
        run = bench.ours("chain", path, "--rewards", amounts, *options)
        totals = [cell(run, str(state), "cost") for state in (1, states)]
        peers = {
            name: bench.script("with_rewards", method, amounts, path, RATE)
            for name, method in methods.items()
        }
        bench.compare(f"Discounted rewards on {states:,} states, {family}", run, totals, peers)


def fit(bench: Bench, rows: int) -> None:
    for times in ["numbers", "dates"]:
        path = bench.folder / f"log-{times}-{rows}.csv"
        bench.must_succeed(bench.script("with_pandas", path, "--write", rows, "--times", times))
        run = bench.ours("fit", path, "--id", "user", "--state", "page", "--time", "time")
        moves = list(csv.DictReader(run.output.splitlines()))
        shares = [float(move["probability"]) for move in (moves[0], moves[-1])]
        peers = {"pandas": bench.script("with_pandas", path, "--times", times)}
        bench.compare(f"A chain from {rows:,} shuffled rows, with {times}", run, shares, peers)
