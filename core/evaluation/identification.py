"""How often a search finds the true writer, and who is mistaken for whom."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from core.evaluation.metrics import Rate
from core.evaluation.resampling import Estimate, estimate_rate

LONGEST_LIST = 10
MOST_CONFUSIONS = 15


@dataclass(frozen=True)
class RankPoint:
    rank: int
    found: Rate
    """Searches with the true writer at this place or a better one."""
    share: Estimate


@dataclass(frozen=True)
class Confusion:
    writer: str
    taken_for: str
    ranked_first: Rate
    """The writer's samples for which the other came first."""
    accepted: Rate
    """The comparisons with the other that reached the threshold of equal errors."""


def rank_curve(trials: pd.DataFrame, writers_searched: int) -> tuple[RankPoint, ...]:
    """From a table of trials. Only a sample that was searched for has a rank."""
    searches = trials[trials["rank"].notna()]
    if searches.empty or writers_searched < 2:
        return ()
    place, writer = searches["rank"].to_numpy(float), pd.factorize(searches["writer"])[0]
    return tuple(
        RankPoint(rank, Rate.of(place <= rank), estimate_rate(place <= rank, writer))
        for rank in range(1, min(LONGEST_LIST, writers_searched) + 1)
    )


def confusions(trials: pd.DataFrame, threshold: float) -> tuple[Confusion, ...]:
    """The pairs with the most wrong first places, and then with the most false acceptances."""
    searches = trials[trials["rank"].notna()]
    missed = searches[searches["leader"].notna() & (searches["rank"] > 1)]
    strangers = trials[trials["truth"] == "unrelated"]
    accepted = strangers[strangers["score"] >= threshold]
    first = missed.rename(columns={"claimed": "sought", "leader": "claimed"})
    pairs = (
        pd.concat([first.assign(first=1, accepted=0), accepted.assign(first=0, accepted=1)])
        .groupby(["writer", "claimed"], sort=False, observed=True)[["first", "accepted"]]
        .sum()
        .sort_values(["first", "accepted"], ascending=False, kind="stable")
        .head(MOST_CONFUSIONS)
    )
    strangers = strangers[strangers["writer"].isin(pairs.index.get_level_values("writer"))]

    def confusion(writer: str, other: str, first: int, accepted: int) -> Confusion:
        compared = (strangers["writer"] == writer) & (strangers["claimed"] == other)
        return Confusion(
            writer,
            other,
            Rate(first, int(np.sum(searches["writer"] == writer))),
            Rate(accepted, int(np.sum(compared))),
        )

    return tuple(confusion(*row) for row in pairs.reset_index().itertuples(index=False))
