import gc
import threading

import pytest
from hypothesis import HealthCheck, settings

import philox_bitgen as pb
from philox_bitgen._engine import native
from philox_bitgen._engine import threads as _threads

pytest.register_assert_rewrite("tests.support")

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=HealthCheck
)
settings.register_profile("brief", settings.get_profile("seeded"), max_examples=20)
settings.load_profile("seeded")


def pytest_collection_finish():
    gc.freeze()  # Otherwise each full collection walks over all the tests.


@pytest.fixture(params=pb.available_backends())
def backend(request):
    """Run the test once on each backend that this CPU has."""
    previous = pb.backend()
    native.select_backend(request.param, "never")
    yield request.param
    native.select_backend(previous)


@pytest.fixture
def eager_threads(monkeypatch):
    """Make even a small fill worth as many threads as it is allowed."""
    monkeypatch.setattr(_threads, "THREAD_NS", 1e-6)


@pytest.fixture
def threads(monkeypatch, eager_threads):
    """Return a function that sets how many threads even a small fill uses."""
    return lambda count: monkeypatch.setenv("PHILOX_NUM_THREADS", str(count))


@pytest.fixture
def started_threads(monkeypatch):
    started, start = [], threading.Thread.start
    monkeypatch.setattr(threading.Thread, "start", lambda self: (started.append(self), start(self)))
    return started
