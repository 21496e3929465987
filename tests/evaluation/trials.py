"""Tables of trials whose true error rates are known."""

import numpy as np
import pandas as pd


def normal_trials(writers=40, each=10, apart=2.0, writer_spread=0.0, seed=0):
    """Every sample against every writer. Strangers score N(0, 1), and the writer `apart` more."""
    random = np.random.default_rng(seed)
    own = np.repeat(np.arange(writers), each)
    genuine = own[:, None] == np.arange(writers)
    lead = random.normal(apart, writer_spread, writers)
    scores = random.normal(genuine * lead)
    codes = np.array([f"w{number}" for number in range(writers)])
    place = 1 + (scores > scores[genuine][:, None]).sum(axis=1)
    return pd.DataFrame(
        {
            "sample": np.repeat(np.arange(own.size), writers),
            "writer": np.repeat(codes[own], writers),
            "claimed": np.tile(codes, own.size),
            "truth": np.where(genuine, "genuine", "unrelated").ravel(),
            "score": scores.ravel(),
            "log10_lr": (apart * (scores - apart / 2) / np.log(10)).ravel(),
            "log10_lr_simulation": np.nan,
            "rank": np.where(genuine, place[:, None], np.nan).ravel(),
            "leader": np.where(genuine, codes[scores.argmax(axis=1)][:, None], None).ravel(),
        }
    )
