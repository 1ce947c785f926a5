"""The mean steps to absorption, or four players' odds, in SciPy."""

import argparse
import json
import time
from pathlib import Path

import numpy as np
import scipy.io
import scipy.sparse as sp
from scipy.sparse.linalg import LinearOperator, gmres, splu

from models import Sparse, read_board
from with_numpy import odds_of_four


def factor(matrix: Sparse, ordering: str) -> Sparse:
    """An M-matrix needs no pivoting, which would only spoil the ordering."""
    # Narrow factors have no dense blocks, and are found twice as fast without looking for any.
    blocks = {"relax": 1, "panel_size": 1} if ordering == "NATURAL" else {}
    options = {"SymmetricMode": True, "Equil": False}
    return splu(matrix.tocsc(), ordering, diag_pivot_thresh=0, options=options, **blocks)


def mean_by_lu(system: Sparse, start: int) -> float:
    entries = system.tocoo()
    banded = np.abs(entries.row - entries.col).max() <= 100
    factors = factor(system, "NATURAL" if banded else "MMD_AT_PLUS_A")
    return float(factors.solve(np.ones(system.shape[0]))[start])


def mean_by_gmres(system: Sparse, start: int) -> float:
    """Preconditioned by the forward moves, which form a triangle and so factor without fill."""
    forward = LinearOperator(system.shape, factor(sp.triu(system), "NATURAL").solve, dtype=float)
    ones = np.ones(system.shape[0])
    means, failed = gmres(system, ones, M=forward, rtol=1e-8, restart=50, maxiter=10_000)
    if failed:
        raise SystemExit("GMRES did not converge")
    return float(means[start])


def odds_by_stepping(turn: Sparse, start: int) -> list[float]:
    forward = turn.T.tocsr()
    where = np.eye(1, turn.shape[0], start)[0]
    alive = [1.0]
    while alive[-1] ** 4 > 1e-12:
        where = forward @ where
        alive.append(where.sum())
    return odds_of_four(np.array(alive))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("method", choices=["lu", "gmres", "odds"])
    parser.add_argument("path", type=Path, help="a board, or a matrix whose last state absorbs")
    parser.add_argument("--goal", type=int, help="the board's goal")
    parser.add_argument("--start", type=int, default=0)
    args = parser.parse_args()
    matrix = read_board(args.path, args.goal) if args.goal else scipy.io.mmread(args.path).tocsr()
    began = time.perf_counter()
    turn = matrix[:-1, :-1]
    if args.method == "odds":
        answer = odds_by_stepping(turn, args.start)
    else:
        solve = mean_by_lu if args.method == "lu" else mean_by_gmres
        answer = [solve(sp.eye_array(turn.shape[0], format="csr") - turn, args.start)]
    print(json.dumps({"answer": answer, "seconds": time.perf_counter() - began}))


if __name__ == "__main__":
    main()
