# SPDX-License-Identifier: GPL-3.0-or-later
"""epidemic.py in NumPy and SciPy alone, with the options that make a k-d tree quickest here."""

import numpy as np
from scipy.spatial import cKDTree

SUSCEPTIBLE, INFECTED, RECOVERED = range(3)


class Epidemic:
    def __init__(self, settings: dict[str, float], seed: int) -> None:
        self.settings = settings
        self.rng = np.random.Generator(np.random.SFC64(seed))
        self.places = self.rng.uniform(0, settings["size"], (int(settings["population"]), 2))
        self.health = np.zeros(len(self.places), np.uint8)
        self.health[:int(settings["first_cases"])] = INFECTED
        self.counts: dict[str, int] = {}

    def step(self) -> None:
        settings, health = self.settings, self.health
        size, speed = settings["size"], settings["speed"]
        self.places += self.rng.uniform(-speed, speed, self.places.shape)
        self.places -= size * np.floor(self.places / size)

        tree = cKDTree(self.places, boxsize=size, balanced_tree=False, compact_nodes=False)
        first, second = tree.query_pairs(settings["reach"], output_type="ndarray").T
        is_infected = health == INFECTED
        exposures = (np.bincount(first[is_infected[second]], minlength=health.size)
                     + np.bincount(second[is_infected[first]], minlength=health.size))
        risk = 1 - (1 - settings["transmission"])**exposures

        health[(health == SUSCEPTIBLE) & (self.rng.random(health.size) < risk)] = INFECTED
        health[is_infected & (self.rng.random(health.size) < settings["recovery"])] = RECOVERED

    def advance(self, n_steps: int) -> None:
        for _ in range(n_steps):
            self.step()
            self.counts = {"infected": int(np.count_nonzero(self.health == INFECTED)),
                           "recovered": int(np.count_nonzero(self.health == RECOVERED))}
