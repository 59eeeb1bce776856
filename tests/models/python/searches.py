# SPDX-License-Identifier: GPL-3.0-or-later
import numpy as np

import holling as hol

SIZE = 20


def measure(agents, others):
    """Every distance on the torus, with infinity for the dead and for an agent and itself."""
    gaps = [abs(getattr(agents, axis).astype(float)[:, None] - getattr(others, axis))
            for axis in "xy"]
    distances = np.hypot(*(np.minimum(gap, SIZE - gap) for gap in gaps))
    distances[~agents.alive] = np.inf
    distances[:, ~others.alive] = np.inf
    distances[agents.ids[:, None] == others.ids] = np.inf
    return distances


def compare(agents, others, radius):
    rows, nearest = agents.nearest(others, radius)
    distances = measure(agents, others)
    near = distances <= radius
    assert 0 < rows.size < near.shape[0]
    assert np.array_equal(rows, np.flatnonzero(near.any(axis=1)))
    assert np.array_equal(nearest, distances.argmin(axis=1)[rows])
    assert np.array_equal(agents.count_near(others, radius), near.sum(axis=1))
    assert np.array_equal(agents.pairs_near(others, radius), np.nonzero(near))
    assert np.allclose(np.hypot(*agents.offsets(rows, others, nearest)), distances[rows, nearest],
                       atol=1e-5)


class Searches(hol.Model):
    size = hol.Real(SIZE)
    space = hol.Space(size, torus=True)
    owls = hol.Agents()
    mice = hol.Agents()
    passed = hol.Total()

    def init(self):
        self.owls.add(40)
        self.mice.add(200)

    def step(self):
        owls, mice = self.owls, self.mice
        x = mice.x
        compare(owls, mice, 1)

        # A search must notice what was written since the last, through a view taken before it.
        x += mice.random("run").uniform(-30, 30)
        mice.remove(mice.random("die").chance(0.1))
        owls.remove([0])
        mice.add(5)
        compare(owls, mice, 1)
        compare(mice, mice, 1)
        assert [rows.size for rows in owls.pairs_near(mice, 0)] == [0, 0]

        at = hol.Point(owls.x[1], owls.y[1])
        assert np.array_equal(mice.in_disc(at, 4), measure(owls, mice)[1] <= 4)
        self.passed += 1
