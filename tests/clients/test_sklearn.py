"""scikit-learn takes a RandomState, which can share a FastGenerator's bit generator."""

import numpy as np
import pytest
from sklearn import base, cluster, datasets, ensemble, model_selection, utils

import philox_bitgen as pb
from tests.support.helpers import assert_same_bits, position

X, Y = datasets.make_classification(200, random_state=0)


def split(state):
    return model_selection.train_test_split(X, random_state=state)[0]


def forest(state):
    return ensemble.RandomForestClassifier(5, random_state=state).fit(X, Y).predict_proba(X)


def centres(state):
    return cluster.kmeans_plusplus(X, 5, random_state=state)[0]


@pytest.mark.parametrize("job", [split, forest, centres])
def test_results_follow_the_seed_and_move_the_generator(job):
    rng = pb.fast_rng(1)
    result = job(np.random.RandomState(rng.bit_generator))
    assert position(rng) != position(pb.fast_rng(1))
    assert_same_bits(result, job(np.random.RandomState(pb.PhiloxTF(1))))
    assert not np.array_equal(result, job(np.random.RandomState(pb.PhiloxTF(2))))


def test_a_cloned_estimator_draws_the_same():
    state = np.random.RandomState(pb.fast_rng(1).bit_generator)
    model = ensemble.RandomForestClassifier(5, random_state=state)
    twin = base.clone(model)
    assert_same_bits(twin.fit(X, Y).predict_proba(X), model.fit(X, Y).predict_proba(X))


def test_it_refuses_a_generator_as_the_manual_says():
    with pytest.raises(ValueError, match="RandomState"):
        utils.check_random_state(pb.fast_rng(1))
