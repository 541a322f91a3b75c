"""Fitting the weights by which a reader chooses among a question's candidates."""

from collections.abc import Sequence

import numpy as np
from scipy.optimize import minimize

from sciread.scoring.calibration import softmax


def fit_softmax(
    questions: Sequence[tuple[np.ndarray, np.ndarray, float]], start: np.ndarray, penalty: float, **options: int
) -> np.ndarray:
    """Return weights that favour the wanted candidates, drawn towards `start`. `options` go to L-BFGS-B.

    A question is its candidates' features, how much each candidate is wanted, and the question's own weight.
    """

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        value, gradient = penalty * ((weights - start) ** 2).sum(), 2 * penalty * (weights - start)
        for features, wanted, weight in questions:
            chances = softmax(features @ weights)
            value -= weight * np.log(chances @ wanted)
            gradient += weight * (chances - chances * wanted / (chances @ wanted)) @ features
        return value, gradient

    return minimize(loss, start, jac=True, method="L-BFGS-B", options=options).x
