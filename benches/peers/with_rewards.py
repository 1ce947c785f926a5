"""Discounted totals from the first and last states, in SciPy. Also writes the rewards.

with_rewards.py write REWARDS STATES SEED
with_rewards.py lu|bicgstab|gmres REWARDS CHAIN RATE
"""

import json
import sys
import time

import numpy as np
import scipy.io
import scipy.sparse as sp
from scipy.sparse.linalg import bicgstab, gmres

from with_scipy import factor


def write(path: str, states: int, seed: int) -> None:
    costs = np.random.default_rng(seed).integers(0, 1000, states)
    rows = np.column_stack([np.arange(1, states + 1), costs])
    np.savetxt(path, rows, fmt="%d", delimiter=",", header="state,cost", comments="")


def solve(method: str, path: str, chain: str, rate: float) -> None:
    costs = np.loadtxt(path, delimiter=",", skiprows=1)[:, 1].copy()
    matrix = sp.csr_array(scipy.io.mmread(chain))
    began = time.perf_counter()
    system = sp.eye_array(len(costs), format="csr") - matrix / (1 + rate)
    if method == "lu":
        totals = factor(system, "NATURAL").solve(costs)
    else:
        totals, failed = {"bicgstab": bicgstab, "gmres": gmres}[method](system, costs, rtol=1e-10)
        if failed:
            raise SystemExit(f"{method} did not converge")
    print(json.dumps({"answer": [totals[0], totals[-1]], "seconds": time.perf_counter() - began}))


if __name__ == "__main__":
    task, rewards, first, second = sys.argv[1:]
    if task == "write":
        write(rewards, int(first), int(second))
    else:
        solve(task, rewards, first, float(second))
