"""The habits that make one synthetic hand differ from another, and from itself."""

from dataclasses import dataclass, replace

import numpy as np


@dataclass(frozen=True, kw_only=True)
class Hand:
    size: float
    """Height of a small letter in millimetres."""
    width: float
    slant: float
    """Sideways shift for each unit of height."""
    slope: float
    """Of the baseline, in radians."""
    reach: float
    """How far ascenders and descenders go, against the copybook."""
    roundness: float
    spacing: float
    printing: float
    """The share of small letters that are printed, not cursive."""
    joining: float
    """The share of cursive letter pairs written without a lift."""
    beat: float
    """Seconds for a movement as long as a small letter is high."""
    isochrony: float
    """Exponent from a movement's length to its duration."""
    overlap: float
    """Width of a movement's speed peak, as a share of its duration."""
    skew: float
    """The lognormal's sigma."""
    hesitation: float
    """How much longer a movement takes in the air."""
    pressure: float
    """Share of the pad's range."""
    shading: float
    """How much harder the pen is pressed on its way down."""
    azimuth: float
    altitude: float
    unsteadiness: float
    """Scales all of the natural variation."""
    tremor: float = 0.0
    """In millimetres."""

    @classmethod
    def draw(cls, rng: np.random.Generator) -> "Hand":
        return cls(
            size=rng.uniform(2.6, 4.4),
            width=rng.uniform(0.7, 1.25),
            slant=rng.normal(0.0, 0.2),
            slope=rng.normal(0.015, 0.02),
            reach=rng.uniform(0.7, 1.25),
            roundness=rng.uniform(0.6, 1.3),
            spacing=rng.uniform(-0.05, 0.3),
            printing=rng.choice([0.0, 0.0, 0.1, 0.3, 1.0]),
            joining=rng.uniform(0.6, 1.1),
            beat=rng.uniform(0.075, 0.125),
            isochrony=rng.uniform(0.2, 0.45),
            overlap=rng.uniform(0.32, 0.46),
            skew=rng.uniform(0.15, 0.35),
            hesitation=rng.uniform(1.0, 1.8),
            pressure=rng.uniform(0.35, 0.7),
            shading=rng.uniform(0.05, 0.3),
            azimuth=rng.normal(135, 18),
            altitude=rng.uniform(45, 68),
            unsteadiness=rng.uniform(0.8, 1.45),
        )

    def varied(self, rng: np.random.Generator) -> "Hand":
        """The same hand on another occasion."""
        change = iter((self.unsteadiness * rng.standard_normal(11)).tolist())
        return replace(
            self,
            size=self.size * (1 + 0.05 * next(change)),
            width=self.width * (1 + 0.04 * next(change)),
            slant=self.slant + 0.035 * next(change),
            slope=self.slope + 0.012 * next(change),
            reach=self.reach * (1 + 0.04 * next(change)),
            beat=self.beat * (1 + 0.04 * next(change)),
            overlap=self.overlap * (1 + 0.025 * next(change)),
            hesitation=self.hesitation * (1 + 0.08 * next(change)),
            pressure=self.pressure * (1 + 0.06 * next(change)),
            azimuth=self.azimuth + 4 * next(change),
            altitude=self.altitude + 1.5 * next(change),
        )
