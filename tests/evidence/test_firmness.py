import numpy as np
import pytest

from core.evidence.calibration import Calibration
from core.evidence.firmness import firm_ratio
from core.evidence.method import Calibrated, Rerun

AS_GIVEN = Calibration(
    alternative="simulation",
    population="",
    writers=1000,
    one_session=False,
    across_devices=False,
    offset=np.zeros(1),
    slope=np.ones(1),
    covariate_range=np.empty((2, 0)),
    empirical=np.array([-3.0, 3.0]),
)


@pytest.mark.parametrize(
    ("score", "rerun", "minor", "reported"),
    [
        (-1, -0.2, True, -1),
        (-1, 0.1, True, 0),
        (-1, 0.1, False, -1),
        (1, 0.1, True, 1),
        (1, -0.1, True, 0),
    ],
)
def test_support_that_a_small_part_reverses_is_not_reported(score, rerun, minor, reported):
    entry = Calibrated(AS_GIVEN, score, reruns=[Rerun(rerun, "stroke 2", minor)])
    ratio, caution = firm_ratio(entry, same_device=True)
    assert (ratio.log10_lr, ratio.log10_range) == (reported, tuple(sorted((score, rerun))))
    assert ("stroke 2" in caution.message) if reported == 0 else caution is None
