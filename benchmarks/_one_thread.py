"""Give every library one thread unless a benchmark asks for more. They read these at import.

Only the commands import this. In the tests, it would switch off those that need two threads.
"""

import os

os.environ.update(
    PHILOX_NUM_THREADS="1",
    OMP_NUM_THREADS="1",
    MKL_NUM_THREADS="1",
    OPENBLAS_NUM_THREADS="1",
    NUMBA_NUM_THREADS="1",
    TF_NUM_INTRAOP_THREADS="1",
    TF_NUM_INTEROP_THREADS="1",
    TF_CPP_MIN_LOG_LEVEL="3",
    XLA_FLAGS="--xla_cpu_multi_thread_eigen=false",
    NPROC="1",
)
