"""The long-run shares of the first and last states, in SciPy, QuantEcon or PyDTMC."""

import argparse
import json
import time
from collections.abc import Callable
from pathlib import Path

import numpy as np
import scipy.io
import scipy.sparse as sp
from numpy.typing import NDArray
from scipy.sparse.linalg import bicgstab, eigs

from models import Sparse
from with_scipy import factor

Shares = NDArray[np.float64]
Solver = Callable[[Sparse], Shares]


def by_lu(matrix: Sparse) -> Shares:
    """The visits between two returns to state 0. The matrix is banded, so its order is kept."""
    system = (sp.eye_array(matrix.shape[0], format="csr") - matrix)[1:, 1:]
    return np.append(1.0, factor(system.T, "NATURAL").solve(matrix[[0], 1:].toarray()[0]))


def by_arpack(matrix: Sparse) -> Shares:
    _, vectors = eigs(matrix.T, k=1, v0=np.ones(matrix.shape[0]), tol=1e-12)
    return np.asarray(vectors[:, 0].real)


def by_bicgstab(matrix: Sparse) -> Shares:
    """Corrects the uniform distribution. The system is singular, but consistent."""
    system, ones = sp.eye_array(matrix.shape[0]) - matrix.T, np.ones(matrix.shape[0])
    correction, failed = bicgstab(system, -(system @ ones), rtol=1e-12)
    if failed:
        raise SystemExit("BiCGSTAB did not converge")
    return np.asarray(ones + correction)


def quantecon() -> Solver:
    from quantecon import gth_solve

    # Compiles it before the clock starts.
    gth_solve(np.full((2, 2), 0.5))
    return lambda matrix: np.asarray(gth_solve(matrix.toarray(), overwrite=True))


def pydtmc() -> Solver:
    from pydtmc import MarkovChain

    return lambda matrix: np.asarray(MarkovChain(matrix.toarray()).pi[0])


METHODS: dict[str, Callable[[], Solver]] = {
    "lu": lambda: by_lu,
    "arpack": lambda: by_arpack,
    "bicgstab": lambda: by_bicgstab,
    "quantecon": quantecon,
    "pydtmc": pydtmc,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("method", choices=list(METHODS))
    parser.add_argument("path", type=Path, help="an irreducible chain, in Matrix Market")
    args = parser.parse_args()
    solve, matrix = METHODS[args.method](), sp.csr_array(scipy.io.mmread(args.path))
    began = time.perf_counter()
    weights = solve(matrix)
    answer = (weights[[0, -1]] / weights.sum()).tolist()
    print(json.dumps({"answer": answer, "seconds": time.perf_counter() - began}))


if __name__ == "__main__":
    main()
