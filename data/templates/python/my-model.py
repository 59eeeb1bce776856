import numpy as np

import holling as hol


class Rabbits(hol.Agents):
    energy = hol.Column()


class Meadow(hol.Model, name="my-model", duration=300,
             rules=["Grass grows back.", "Rabbits move and graze, and then starve or breed."]):
    """Rabbits wander, graze grass that grows back, and breed when they are fat."""

    size = hol.Integer(60, 1, 1000, unit="cells", slider=(10, 200))
    initial_rabbits = hol.Integer(200, 0, 100_000, slider=(0, 1000), on_reset=True)
    regrowth = hol.Real(0.02, 0, 1, slider=(0, 0.1), help="The share of bare ground that regrows.")
    cost = hol.Real(0.2, 0, 10, slider=(0, 1), help="The energy that a rabbit spends in a step.")
    threshold = hol.Real(6, 0, 100, slider=(1, 20), help="The energy at which a rabbit breeds.")
    drought = hol.Preset({"regrowth": 0.005})

    space = hol.Space(size, torus=True)
    grass = hol.Grid(role="producer")
    rabbits = Rabbits(role="prey")
    layers = [hol.Ramp(grass, "#4a3f30", "#4f8f3f"), hol.Marks(rabbits, "#f6f5f0")]

    def init(self) -> None:
        self.grass = self.space.random("grass").uniform()
        self.rabbits.add(self.initial_rabbits, energy=self.threshold / 2)

    def step(self) -> None:
        rabbits = self.rabbits
        self.grass += self.regrowth * (1 - self.grass)

        heading = rabbits.random("wander").uniform(0, 2 * np.pi)
        rabbits.move(np.cos(heading), np.sin(heading))

        diners = np.zeros_like(self.grass)  # Rabbits on one cell share its grass.
        np.add.at(diners, rabbits.cells, 1)
        rabbits.energy += self.grass[rabbits.cells] / diners[rabbits.cells] - self.cost
        self.grass[rabbits.cells] = 0

        fat = rabbits.energy > self.threshold
        rabbits.energy[fat] /= 2
        rabbits.reproduce(fat)
        rabbits.remove(rabbits.energy < 0)

    @hol.tool(label="Release rabbits", radius=3)
    def release(self, at: hol.Point, radius: float) -> None:
        self.rabbits.add(10, at, radius, energy=self.threshold / 2)
