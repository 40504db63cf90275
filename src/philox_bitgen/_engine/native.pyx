"""The compiled part of the engine, and the one module that links the kernels.

Its parts are the files that it includes. Each has one job, and uses only those above it.
"""

cimport cython
cimport numpy as cnp
from cpython.bytes cimport PyBytes_AS_STRING, PyBytes_GET_SIZE
from cpython.exc cimport PyErr_CheckSignals, PyErr_Clear
from cpython.long cimport PyLong_AsLongLongAndOverflow
from cpython.mem cimport PyMem_Calloc, PyMem_Free, PyMem_Malloc, PyMem_RawFree, PyMem_RawMalloc
from cpython.object cimport PyObject
from cpython.pycapsule cimport PyCapsule_GetPointer, PyCapsule_New
from cpython.ref cimport Py_DECREF, Py_INCREF
from cpython.slice cimport PySlice_GetIndicesEx
from cpython.unicode cimport PyUnicode_AsUTF8String, PyUnicode_DATA, PyUnicode_GET_LENGTH
from libc.math cimport INFINITY, NAN, nextafter
from libc.stdint cimport INT64_MAX, INT64_MIN, uintptr_t
from libc.string cimport memcpy, memset
from numpy.random cimport bitgen_t

import itertools
import math
import operator
import os
import threading
from collections import namedtuple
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
from .._arguments.key_columns import as_key_array, coded_parts, joined_parts
from .._arguments.keys import MIXED, at_index, holds_numbers, integers_of, plain_key
from .._arguments.masks import has_mask
from .._arguments.scalars import as_shape, as_unsigned, check_is_array
from . import boxes as _boxes, threads as _threads

cnp.import_array()

# The C code, and its samplers.
include "kernels/backends.pxi"
include "kernels/float_mode.pxi"
include "kernels/sampler.pxi"

# Reading and checking arguments.
include "requests/scans.pxi"
include "requests/conditions.pxi"
include "requests/counts.pxi"
include "requests/bounds.pxi"
include "requests/lists.pxi"
include "requests/laws.pxi"
include "requests/request.pxi"

# Where words come from.
include "sources/bit_generators.pxi"
include "sources/small_stream.pxi"
include "sources/source.pxi"
include "sources/in_turn.pxi"
include "sources/stretches.pxi"
include "sources/digits.pxi"

# Running a request's kernel on a source.
include "fills/memory.pxi"
include "fills/fill.pxi"

# Whole calls.
include "drawers/drawer.pxi"
include "drawers/eager.pxi"
include "drawers/lockstep.pxi"
include "drawers/inverse.pxi"
include "drawers/reserved.pxi"
include "drawers/grid.pxi"

include "keys/numbers.pxi"
include "keys/find_streams.pxi"

include "laws/functions.pxi"

include "orders/order.pxi"
include "orders/shuffles.pxi"
include "orders/keyed_orders.pxi"
include "orders/ranking.pxi"

include "lazy/selection.pxi"
include "lazy/part.pxi"

# What C modules and jitted functions call.
include "compiled/refusals.pxi"
include "compiled/c_table.pxi"
include "compiled/scopes.pxi"
include "compiled/jitted.pxi"
