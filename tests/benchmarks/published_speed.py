"""Measuring against handwriting-features, and the papers' estimators against the usual ones."""

import logging
import os
import tempfile
import time
from contextlib import redirect_stdout
from pathlib import Path
from unittest.mock import patch

import numpy as np
from handwriting_features.features import HandwritingFeatures
from handwriting_sample import HandwritingSample
from mlxtend.feature_selection import SequentialFeatureSelector
from sklearn.model_selection import GridSearchCV
from sklearn.multiclass import OneVsRestClassifier
from sklearn.svm import SVC

from core.evaluation.parallel import workers
from core.features.measurements import NAMES, measure
from core.formats.read import read_samples
from core.published.folds import DealtKFold
from core.published.sffs import SffsSelector
from core.published.standardiser import Standardiser
from core.published.svm import GRID, OneVsAllSvm, TunedSvm
from tests.benchmarks.markdown import print_table
from tests.benchmarks.published_material import gallery_of, measured
from tests.corpora import corpus

FILES = 200
SELECTED = 15
CHECKED = ("width", "height", "path_length", "writing_time", "mean_pressure")


def timed(work, clock=time.process_time):
    start = clock()
    result = work()
    return clock() - start, result


def as_wacom_file(signature, folder):
    """The layout that both programs read, in which a point in the air marks each lift."""
    points = np.loadtxt(signature, skiprows=1, dtype=np.int64)
    lifts = np.flatnonzero(points[:, 3] == 0)[1:]
    points[:, 3] = 1
    in_air = (points[lifts - 1] + points[lifts]) // 2 * [1, 1, 1, 0, 1, 1, 0]
    points = np.insert(points, lifts, in_air, axis=0)
    path = folder / f"{signature.stem}.svc"
    np.savetxt(path, points, fmt="%d", header=str(len(points)), comments="")
    return path


def ours(path):
    return dict(zip(NAMES, measure(read_samples(path.read_bytes(), path.name)[0]), strict=True))


def theirs(path):
    """The nearest counterparts of our measurements, with one call for each series."""
    peer = HandwritingFeatures.from_svc(str(path))
    spread = ("mean", "percentile_95", "cv_parametric")
    return {
        "width": peer.writing_width(),
        "height": peer.writing_height(),
        "path_length": peer.stroke_length().sum(keepdims=True),
        "stroke_height": peer.stroke_height(statistics="mean"),
        "total_time": peer.writing_duration_overall(),
        "writing_time": peer.writing_duration() / 1000,
        "air_time": peer.writing_duration(in_air=True),
        "air_share": peer.ratio_of_writing_durations(),
        "pause": peer.stroke_duration(in_air=True, statistics="median"),
        "strokes": peer.number_of_interruptions(),
        "mean_speed": peer.velocity(statistics=spread),
        "acceleration": peer.acceleration(statistics="mean"),
        "normalised_jerk": peer.jerk(statistics="mean"),
        "speed_peaks": peer.number_of_changes_in_velocity_profile(fs=100, n=5),
        "mean_pressure": peer.pressure(statistics=spread),
        "azimuth": peer.azimuth(statistics=("mean", "std")),
        "altitude": peer.tilt(statistics=("mean", "std")),
    }


def measuring():
    signatures = sorted(corpus("svc2004-task2").glob("*.TXT"))
    with tempfile.TemporaryDirectory() as folder:
        paths = [as_wacom_file(path, Path(folder)) for path in signatures[:: 1600 // FILES]]
        # The peer prints every stroke that is too short to filter, which is not its real work.
        with redirect_stdout(None), patch.object(HandwritingSample, "__repr__", lambda _: ""):
            ours(paths[0]), theirs(paths[0])
            our_time, our_values = timed(lambda: list(map(ours, paths)))
            their_time, their_values = timed(lambda: list(map(theirs, paths)))
    agreeing = sum(
        all(np.isclose(a[name], b[name][0], rtol=0.02) for name in CHECKED)
        for a, b in zip(our_values, their_values, strict=True)
    )
    work = f"Reading and measuring {len(paths)} signatures, against handwriting-features"
    return work, their_time, our_time, f"{agreeing} agree within 2% on {', '.join(CHECKED)}"


def selecting(title, gallery):
    values = Standardiser().fit_transform(measured(gallery, "hasan").values)
    writers = gallery.table["writer"].to_numpy(str)
    OneVsAllSvm().fit(values, writers)
    selector = SffsSelector(most=SELECTED, most_samples=len(values), cv=5)
    plain = SequentialFeatureSelector(OneVsAllSvm(), k_features=(1, SELECTED), floating=True)
    our_time, _ = timed(lambda: selector.fit(values, writers))
    their_time, _ = timed(lambda: plain.fit(values, writers))
    same = tuple(selector.get_support(indices=True)) == plain.k_feature_idx_
    work = f"SFFS to {SELECTED} of {values.shape[1]} features, {title}, against mlxtend"
    yield work, their_time, our_time, "the same subset" if same else "DIFFERENT SUBSETS"
    with workers():
        waited, _ = timed(lambda: selector.fit(values, writers), time.perf_counter)
    yield f"The same, elapsed on {os.cpu_count()} cores", their_time, waited, ""


def tuning(title, gallery):
    """The grid search that a second opinion waits for, and that an experiment runs in each fold."""
    values = Standardiser().fit_transform(measured(gallery, "hasan").values)
    writers = gallery.table["writer"].to_numpy(str)
    OneVsAllSvm().fit(values, writers)
    grid = [{f"estimator__{name}": given for name, given in part.items()} for part in GRID]
    plain = GridSearchCV(OneVsRestClassifier(SVC()), grid, cv=DealtKFold(3))
    our_time, tuned = timed(lambda: TunedSvm().fit(values, writers))
    their_time, _ = timed(lambda: plain.fit(values, writers))
    alike = np.mean(tuned.predict(values) == plain.predict(values))
    work = f"The SVM's grid search, {title}, against scikit-learn"
    return work, their_time, our_time, f"{alike:.0%} of the samples named alike"


def comparisons():
    yield measuring()
    first_ten = {f"S{number}.TXT" for number in range(1, 11)}
    signatures = gallery_of("svc2004-task2", lambda s: s.name[s.name.rindex("S") :] in first_ten)
    yield from selecting("40 writers × 10 signatures", signatures)
    letters = gallery_of("digilets", lambda source: source.details.text == "a")
    yield from selecting("77 writers × 5 letters", letters)
    yield tuning("77 writers × 5 letters", letters)


def main():
    logging.disable(logging.INFO)  # handwriting-features turns on every library's debug messages
    rows = (
        (work, f"{peer:.2f}", f"{own:.2f}", f"{peer / own:.1f}×", check)
        for work, peer, own, check in comparisons()
    )
    print_table("CPU time", ["Work", "Peer, s", "InkTrace, s", "Ratio", "Check"], rows)


if __name__ == "__main__":
    main()
