"""What the benchmarks of the published methods share."""

from core.evaluation.experiment.material import FeatureTable
from core.evaluation.experiment.run import run_experiment
from core.formats.discovery import from_manifest
from core.ink.gallery import Gallery
from tests.corpora import corpus


def gallery_of(name, keep=lambda source: True):
    sources = [source for source in from_manifest(corpus(name) / "all.csv") if keep(source)]
    writings = [source.load().writings[0] for source in sources]
    simulations = [source.simulation for source in sources]
    return Gallery.of(writings, [source.writer for source in sources], simulation=simulations)


def measured(gallery, features):
    return FeatureTable.measured(gallery, gallery.table, features)


def result_of(material, design):
    return run_experiment(material, design, study_features=False)


def top_1(result):
    return f"{100 * result.accuracy.correct.value:.1f}"
