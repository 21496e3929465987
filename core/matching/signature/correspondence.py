"""Which point of one writing answers to which of another, for showing them side by side."""

import numpy as np

from core.ink.sample import Integers, Sample
from core.matching.dtw.path import warping_path
from core.matching.signature.channels import shared_channels
from core.matching.signature.pose import Course, find_pose
from core.matching.signature.preprocessing import prepare


def correspondence(a: Sample, b: Sample) -> tuple[Integers, Integers]:
    """Indices of matching points in contact, both rising. Writing past 60 s is matched coarsely."""
    channels = shared_channels((a, b), same_device=False)
    first, second = prepare(a, channels), prepare(b, channels)
    if pose := find_pose(Course.of(first), [Course.of(second)]):
        first = prepare(pose.undo(a), channels)
    path = warping_path(first.functions, second.functions)
    pairs = np.unique(np.column_stack((first.points[path[0]], second.points[path[1]])), axis=0)
    return pairs[:, 0], pairs[:, 1]
