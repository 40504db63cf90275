"""The compiled part of the engine, and the one module that links the kernels.

Its parts are the files that it includes. Each has one job, and uses only those above it.
"""

cimport cython
cimport numpy as cnp
from cpython.exc cimport PyErr_CheckSignals, PyErr_Clear
from cpython.long cimport PyLong_AsLongLongAndOverflow
from cpython.mem cimport PyMem_Calloc, PyMem_Free, PyMem_Malloc
from cpython.object cimport PyObject
from cpython.pycapsule cimport PyCapsule_GetPointer, PyCapsule_New
from cpython.ref cimport Py_DECREF, Py_INCREF
from cpython.slice cimport PySlice_GetIndicesEx
from libc.math cimport INFINITY, NAN, nextafter
from libc.stdint cimport INT64_MAX, INT64_MIN, uintptr_t
from libc.string cimport memcpy, memset
from numpy.random cimport bitgen_t

import hashlib
import math
import operator
import os
import threading
from collections import namedtuple
from collections.abc import Sequence
from functools import partial, wraps

import numpy as np

from .._arguments.arrays import (
    as_counts,
    as_items,
    as_reals,
    broadcast_shape,
    check_broadcasts_to,
    copy_if_overwritten,
    in_chunks,
    may_overlap,
    renamed,
    to_array,
    unbroadcast,
)
from .._arguments.invalid import first_invalid, index_text, tightest
from .._arguments.masks import has_mask
from .._arguments.scalars import as_shape, as_unsigned, check_is_array
from . import boxes as _boxes, threads as _threads

cnp.import_array()

# Samplers, and the reading and checking of their arguments.
include "backends.pxi"
include "float_mode.pxi"
include "samplers.pxi"
include "scans.pxi"
include "conditions.pxi"
include "counts.pxi"
include "bounds.pxi"
include "lists.pxi"
include "requests.pxi"

# Words, and the running of kernels on them.
include "refusals.pxi"
include "bit_generators.pxi"
include "sources.pxi"
include "fills.pxi"
include "drawers.pxi"
include "uniforms.pxi"
include "grids.pxi"

# Keyed streams, orders and lazy arrays.
include "lockstep.pxi"
include "orders.pxi"
include "keys.pxi"
include "shuffles.pxi"
include "keyed_orders.pxi"
include "ranking.pxi"
include "selections.pxi"
include "parts.pxi"

# Compiled loops.
include "c_table.pxi"
include "scopes.pxi"
include "jitted.pxi"
