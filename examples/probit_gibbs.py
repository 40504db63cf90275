"""Fit a probit model with Albert and Chib's Gibbs sampler, on data with a gross outlier.

Each sweep draws one latent value for every row, from a normal that is cut off at zero. The
outlier's cut lies 40 sigma from its true mean, where the usual inverse CDF gives infinity.
"""

import numpy as np
from numpy.typing import NDArray

import philox_bitgen as pb

COEFFICIENTS = np.array([0.3, 0.5, -0.8])
ROWS = 400_000
SWEEPS, WARM_UP = 150, 30


def simulate(rng: pb.Generator) -> tuple[NDArray[np.float64], NDArray[np.bool_]]:
    """Return predictors and outcomes. The first row says no where the model is sure of yes."""
    predictors = np.column_stack([np.ones(ROWS), rng.standard_normal((ROWS, 2))])
    outcomes = predictors @ COEFFICIENTS + rng.standard_normal(ROWS) > 0
    predictors[0], outcomes[0] = (1.0, 23.0, -35.25), False
    return predictors, outcomes


def sample_posterior(
    rng: pb.Generator, predictors: NDArray[np.float64], outcomes: NDArray[np.bool_]
) -> NDArray[np.float64]:
    """Return one draw of the coefficients for each sweep, under a flat prior."""
    low, high = np.where(outcomes, 0.0, -np.inf), np.where(outcomes, np.inf, 0.0)
    covariance = np.linalg.inv(predictors.T @ predictors)
    root = np.linalg.cholesky(covariance)
    draws = np.zeros((SWEEPS + 1, predictors.shape[1]))
    for sweep in range(SWEEPS):
        latent = rng.truncated_normal(loc=predictors @ draws[sweep], low=low, high=high)
        mean = covariance @ (predictors.T @ latent)
        draws[sweep + 1] = mean + root @ rng.standard_normal(len(mean))
    return draws[1 + WARM_UP :]


def main() -> None:
    """Print the estimates beside the truth."""
    rng = pb.default_rng(1)
    predictors, outcomes = simulate(rng)
    draws = sample_posterior(rng, predictors, outcomes)
    print("   truth  estimate  posterior sd")
    for row in zip(COEFFICIENTS, draws.mean(axis=0), draws.std(axis=0), strict=True):
        print("{:8.3f}  {:8.3f}  {:12.3f}".format(*row))
    print(f"The outlier is {predictors[0] @ draws.mean(axis=0):.0f} sigma out under the estimate.")
    print("A probit model is not robust, so that one row pulls the slopes a little towards zero.")


if __name__ == "__main__":
    main()
