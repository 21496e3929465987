"""The classifiers of Kutzner et al. 2019, section 4.2, and the combination they propose."""

import numpy as np
from sklearn.metrics import euclidean_distances
from sklearn.naive_bayes import GaussianNB
from sklearn.preprocessing import MinMaxScaler

from core.ink.sample import Floats, Integers
from core.published.bayes_net import BayesNet
from core.published.classifier import BayesClassifier, WriterClassifier


class NearestNeighbour(WriterClassifier):
    """1-NN on features scaled to their training range. A claim is judged by the class centroid."""

    def _fit(self, values: Floats, classes: Integers) -> None:
        self.scaler_ = MinMaxScaler().fit(values)
        sizes = np.bincount(classes)
        self.starts_ = sizes.cumsum() - sizes
        self.samples_ = self.scaler_.transform(values)[classes.argsort(kind="stable")]
        self.centroids_ = np.add.reduceat(self.samples_, self.starts_) / sizes[:, None]

    def _class_scores(self, values: Floats) -> Floats:
        distances = euclidean_distances(self.scaler_.transform(values), self.samples_)
        return -np.minimum.reduceat(distances, self.starts_, axis=1)

    def _claim_scores(self, values: Floats) -> Floats:
        return -euclidean_distances(self.scaler_.transform(values), self.centroids_)


class NaiveBayes(BayesClassifier):
    """Gaussian naive Bayes, in which no class is narrower than a feature's resolution allows.

    Without that floor, a writer who always used four strokes could never be given five.
    """

    def _fit(self, values: Floats, classes: Integers) -> None:
        self.gaussians_ = GaussianNB().fit(values, classes)
        distinct = np.count_nonzero(np.diff(np.sort(values, axis=0), axis=0), axis=0) + 1
        resolution = np.where(distinct > 1, np.ptp(values, axis=0) / np.maximum(distinct - 1, 1), 1)
        self.gaussians_.var_ = np.maximum(self.gaussians_.var_, (resolution / 6) ** 2)

    def _log_joint(self, values: Floats) -> Floats:
        return self.gaussians_.predict_joint_log_proba(values)


class Combination(WriterClassifier):
    """The three classifiers together, which the paper proposes in section 6.1 and leaves open.

    To identify, they vote: 1-NN with its one choice, the other two with their probabilities.
    To verify, naive Bayes refuses a claim that it finds less likely than not, as the paper
    suggests, and the distance to the centroid decides the rest.
    """

    def _fit(self, values: Floats, classes: Integers) -> None:
        self.neighbour_ = NearestNeighbour().fit(values, classes)
        self.naive_ = NaiveBayes().fit(values, classes)
        self.net_ = BayesNet().fit(values, classes)

    def _class_scores(self, values: Floats) -> Floats:
        chosen = self.neighbour_.predict(values)[:, None] == np.arange(len(self.classes_))
        return (chosen + self.naive_.predict_proba(values) + self.net_.predict_proba(values)) / 3

    def _claim_scores(self, values: Floats) -> Floats:
        closeness = 1 / (1 - self.neighbour_.claim_scores(values))
        return closeness - (self.naive_.class_scores(values) < 0)
