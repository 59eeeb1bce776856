# SPDX-License-Identifier: GPL-3.0-or-later
import numpy as np

import holling as hol

SUSCEPTIBLE, INFECTED, RECOVERED = range(3)


class Hosts(hol.Agents):
    health = hol.Column(np.uint8)


class Epidemic(hol.Model):
    """Hosts wander on a torus, catch a disease from those near them, and recover."""

    size = hol.Real(100, 1, 10000, on_reset=True)
    population = hol.Integer(5000, 0, 10**7, on_reset=True)
    first_cases = hol.Integer(500, 0, 10**7, on_reset=True)
    speed = hol.Real(0.5, 0, 10)
    reach = hol.Real(1.5, 0, 10)
    transmission = hol.Real(0.02, 0, 1)
    recovery = hol.Real(0.03, 0, 1)

    space = hol.Space(size, torus=True)
    hosts = Hosts()

    def init(self):
        self.hosts.add(self.population)
        self.hosts.health[:self.first_cases] = INFECTED

    def step(self):
        hosts = self.hosts
        walk = hosts.random("walk")
        hosts.move(walk.uniform(-self.speed, self.speed), walk.uniform(-self.speed, self.speed))

        health = hosts.health
        is_infected = health == INFECTED
        rows, contacts = hosts.pairs_near(hosts, self.reach)
        exposures = np.bincount(rows[is_infected[contacts]], minlength=health.size)
        risk = 1 - (1 - self.transmission)**exposures

        health[(health == SUSCEPTIBLE) & hosts.random("catch").chance(risk)] = INFECTED
        health[is_infected & hosts.random("recover").chance(self.recovery)] = RECOVERED

    @hol.observable()
    def infected(self):
        return np.count_nonzero(self.hosts.health == INFECTED)

    @hol.observable()
    def recovered(self):
        return np.count_nonzero(self.hosts.health == RECOVERED)
