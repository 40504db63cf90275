"""scikit-learn takes a FastRandomState, and keeps it through clones and workers."""

import numpy as np
import pytest
from sklearn import (
    base,
    cluster,
    datasets,
    ensemble,
    linear_model,
    model_selection,
    pipeline,
    utils,
)
from sklearn.random_projection import GaussianRandomProjection

import philox_bitgen as pb
from tests.support.helpers import assert_same_bits, position

X, Y = datasets.make_classification(200, random_state=0)


def split(state):
    return model_selection.train_test_split(X, random_state=state)[0]


def forest(state):
    return ensemble.RandomForestClassifier(5, random_state=state).fit(X, Y).predict_proba(X)


def centres(state):
    return cluster.kmeans_plusplus(X, 5, random_state=state)[0]


def data(state):
    return datasets.make_classification(50, shift=None, scale=None, random_state=state)[0]


@pytest.mark.parametrize("kind", [pb.FastRandomState, np.random.RandomState])
@pytest.mark.parametrize("job", [split, forest, centres, data])
def test_results_follow_the_seed_and_move_the_generator(job, kind):
    rng = pb.fast_rng(1)
    result = job(kind(rng.bit_generator))
    assert position(rng) != position(pb.fast_rng(1))
    assert_same_bits(result, job(kind(pb.PhiloxTF(1))))
    assert not np.array_equal(result, job(kind(pb.PhiloxTF(2))))


def assert_has_our_values(projection):
    count = projection.n_components
    expected = pb.fast_rng(1).normal(0, 1 / np.sqrt(count), (count, X.shape[1]))
    assert_same_bits(projection.components_, expected)


def test_an_estimator_and_its_clone_get_our_values():
    model = GaussianRandomProjection(4, random_state=pb.FastRandomState(1))
    twin = base.clone(model)
    assert type(twin.random_state) is pb.FastRandomState
    assert_has_our_values(model.fit(X))
    assert_has_our_values(twin.fit(X))


def test_a_grid_search_is_the_same_with_workers():
    def search(workers):
        projection = GaussianRandomProjection(random_state=pb.FastRandomState(1))
        model = pipeline.make_pipeline(projection, linear_model.LogisticRegression())
        folds = model_selection.KFold(3, shuffle=True, random_state=pb.FastRandomState(2))
        grid = {"gaussianrandomprojection__n_components": [2, 5, 9]}
        return model_selection.GridSearchCV(
            model, grid, cv=folds, n_jobs=workers, scoring="neg_log_loss"
        ).fit(X, Y)

    alone, together = search(1), search(2)
    np.testing.assert_allclose(
        *(each.cv_results_["mean_test_score"] for each in (alone, together)), rtol=1e-9
    )
    assert_has_our_values(together.best_estimator_[0])


def test_it_refuses_a_generator_as_the_manual_says():
    with pytest.raises(ValueError, match="RandomState"):
        utils.check_random_state(pb.fast_rng(1))
