# SPDX-License-Identifier: GPL-3.0-or-later
"""Large systems of equations, each as a file for Holling and as arrays for SciPy."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from scipy.integrate import odeint
from scipy.optimize import least_squares
from scipy.sparse import csr_array, diags_array

TOLERANCE = 1e-10


def write_terms(weights: np.ndarray) -> str:
    return "".join(f"{weight:+.6g}*x{j}" for j, weight in enumerate(weights) if weight != 0)


def round_off(values: np.ndarray) -> np.ndarray:
    return np.asarray(np.vectorize(lambda value: float(f"{value:.6g}"))(values))


@dataclass
class Community:
    """x' = x (growth + interactions x), where every species acts on every other."""

    growth: np.ndarray
    interactions: np.ndarray
    start: np.ndarray

    @classmethod
    def draw(cls, size: int, fastest: float = 1) -> "Community":
        """All coexist. Their paces spread evenly, on the logarithm, from 1 to the fastest."""
        random = np.random.default_rng(1)
        paces = fastest ** random.uniform(0, 1, size)
        interactions = random.normal(0, 0.7 / np.sqrt(size), (size, size))
        np.fill_diagonal(interactions, -1)
        interactions *= paces[:, None]
        growth = -interactions @ random.uniform(0.5, 1.5, size)
        return cls(round_off(growth), round_off(interactions),
                   round_off(random.uniform(0.5, 1.5, size)))

    def write(self, end: int) -> str:
        lines = [f"x{i}' = x{i}*({self.growth[i]:.6g}{write_terms(row)})\n"
                 f"init x{i}={self.start[i]:.6g}\n" for i, row in enumerate(self.interactions)]
        return "".join(lines) + f"@ total={end}, dt=1\n"

    def solve(self, end: int) -> np.ndarray:
        return np.asarray(odeint(lambda x, _: x * (self.growth + self.interactions @ x), self.start,
                                 np.arange(end + 1.0), rtol=TOLERANCE, atol=1e-12, mxstep=100000))


@dataclass
class Chain:
    """Logistic growth in a line of patches, with fast dispersal between neighbours."""

    capacities: np.ndarray
    start: np.ndarray
    dispersal: float = 1e4

    @classmethod
    def draw(cls, size: int) -> "Chain":
        random = np.random.default_rng(1)
        return cls(round_off(random.uniform(0.5, 1.5, size)),
                   round_off(random.uniform(0.05, 0.15, size)))

    def write(self, end: int) -> str:
        """The patches come in no order."""
        last = len(self.start) - 1
        lines = [f"x{i}' = x{i}*(1 - x{i}/{self.capacities[i]:.6g})"
                 f" + d*(x{max(i - 1, 0)} - 2*x{i} + x{min(i + 1, last)})\n"
                 f"init x{i}={self.start[i]:.6g}\n"
                 for i in np.random.default_rng(2).permutation(last + 1)]
        return "".join(lines) + f"par d={self.dispersal}\n@ total={end}, dt=1\n"

    def solve(self, end: int) -> np.ndarray:
        size = len(self.start)
        middle = np.r_[-1, np.full(size - 2, -2.0), -1]
        mixing = csr_array(self.dispersal * diags_array([np.ones(size - 1), middle,
                                                         np.ones(size - 1)], offsets=[-1, 0, 1]))
        return np.asarray(odeint(lambda x, _: x * (1 - x / self.capacities) + mixing @ x,
                                 self.start, np.arange(end + 1.0), ml=1, mu=1, rtol=TOLERANCE,
                                 atol=1e-12, mxstep=100000))


@dataclass
class Survey:
    """Counts of a community, and a model whose every rate and start is to be estimated."""

    model: str
    truth: dict[str, float]
    unpack: Callable[[dict[str, float]], Community]
    gap: float
    n_rows: int

    @classmethod
    def apart(cls, size: int) -> "Survey":
        """Logistic growth, with 3 estimates for each species."""
        random = np.random.default_rng(1)
        species = range(size)
        truth = {f"{name}{i}": random.uniform(low, high) for i in species
                 for name, low, high in (("r", 0.3, 0.8), ("K", 50, 200), ("x", 2, 4))}

        def unpack(values: dict[str, float]) -> Community:
            r, k, start = (np.array([values[f"{name}{i}"] for i in species]) for name in "rKx")
            return Community(r, np.diag(-r / k), start)

        return cls("".join(f"x{i}' = r{i}*x{i}*(1 - x{i}/K{i})\npar r{i}=0.5, K{i}=100\n"
                           f"init x{i}=5\n#: state x{i} min=0\n" for i in species),
                   truth, unpack, 1, 30)

    @classmethod
    def together(cls, size: int) -> "Survey":
        """Each species eats, or is eaten by, every other. The model does not say which."""
        random = np.random.default_rng(1)
        species = range(size)
        gains = random.normal(0, 0.45, (size, size))
        matrix = gains - gains.T - 0.12 * np.eye(size)
        balance = random.uniform(0.7, 1.3, size)
        truth = {f"a{i}_{j}": matrix[i, j] for i in species for j in species}
        truth |= {f"r{i}": -matrix[i] @ balance for i in species}
        truth |= {f"x{i}": balance[i] * random.lognormal(0, 0.7) for i in species}

        def unpack(values: dict[str, float]) -> Community:
            return Community(np.array([values[f"r{i}"] for i in species]),
                             np.array([[values[f"a{i}_{j}"] for j in species] for i in species]),
                             np.array([values[f"x{i}"] for i in species]))

        lines = []
        for i in species:
            terms = "".join(f" + a{i}_{j}*x{j}" for j in species)
            guesses = "".join(f", a{i}_{j}={-0.5 if i == j else -0.01}" for j in species)
            lines.append(f"x{i}' = x{i}*(r{i}{terms})\npar r{i}=0.5{guesses}\n"
                         f"init x{i}=1\n#: state x{i} min=0\n")
        return cls("".join(lines), truth, unpack, 0.5, 60)

    def follow(self, values: dict[str, float], logs: np.ndarray, times: np.ndarray) -> np.ndarray:
        system = self.unpack(values)
        return np.asarray(odeint(lambda z, _: system.growth + system.interactions @ np.exp(z), logs,
                                 times, rtol=1e-11, atol=1e-11))

    def observe(self, sigma: float, tau: float) -> np.ndarray:
        """The logarithms of the counts."""
        random = np.random.default_rng(2)
        path = [np.log(self.unpack(self.truth).start)]
        for _ in range(10 * (self.n_rows - 1)):
            logs = self.follow(self.truth, path[-1], np.array([0, self.gap / 10]))[-1]
            path.append(random.normal(logs, sigma * np.sqrt(self.gap / 10)))
        return np.asarray(random.normal(path[::10], tau))

    def find_least_squares(self, logs: np.ndarray) -> float:
        """The sum at the minimum that is nearest to the truth."""
        def get_residuals(point: np.ndarray) -> np.ndarray:
            values = dict(zip(self.truth, point, strict=True))
            return np.ravel(logs - self.follow(values, np.log(self.unpack(values).start),
                                               self.gap * np.arange(self.n_rows)))

        return 2 * float(least_squares(get_residuals, list(self.truth.values()), x_scale="jac",
                                       diff_step=1e-6).cost)

    def weigh(self, logs: np.ndarray, values: dict[str, float], sigmas: np.ndarray,
              taus: np.ndarray) -> float:
        """The log-likelihood by an extended Kalman filter that solves for the covariance."""
        system, size = self.unpack(values), logs.shape[1]

        def get_rates(both: np.ndarray, _: float) -> np.ndarray:
            slopes = system.interactions * np.exp(both[:size])
            half = slopes @ both[size:].reshape(size, size)
            return np.concatenate([system.growth + slopes.sum(axis=1),
                                   np.ravel(half + half.T + np.diag(sigmas**2))])

        mean, covariance, total = logs[0], np.diag(taus**2), 0.0
        for row in logs[1:]:
            both = odeint(get_rates, np.r_[mean, covariance.ravel()], [0, self.gap], rtol=1e-10,
                          atol=1e-12)[-1]
            mean, covariance = both[:size], both[size:].reshape(size, size)
            scatter = covariance + np.diag(taus**2)
            total -= ((row - mean) @ np.linalg.solve(scatter, row - mean)
                      + np.linalg.slogdet(2 * np.pi * scatter)[1]) / 2 + row.sum()
            gain = covariance @ np.linalg.inv(scatter)
            mean, covariance = mean + gain @ (row - mean), covariance - gain @ covariance
        return float(total)
