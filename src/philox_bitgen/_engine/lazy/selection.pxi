# Find the elements that a key picks, by NumPy's rules, in an array that does not exist.

MOST_AXES = PHILOX_MOST_AXES


def select(tuple shape not None, key, out=None):
    """Apply `key` to an array of `shape`. Index arrays that share memory with `out` are copied."""
    cdef Selection selection = Selection.__new__(Selection)
    selection.whole = shape
    try:
        items = [as_index_item(item) for item in (key if isinstance(key, tuple) else (key,))]
        selection.apply(items if out is None else [apart_from(out, item) for item in items])
        return selection
    except (IndexError, TypeError, ValueError) as error:
        problem = error
    # Elements of no bytes allow any shape, so NumPy can raise the error in its own words.
    np.empty(shape, "V0")[key]
    raise problem


@cython.final
@cython.auto_pickle(False)
cdef class Selection:
    """The part's shape, and for each axis of the array the index of each element."""

    cdef philox_selection picked
    cdef readonly tuple shape
    cdef readonly bint is_scalar
    cdef tuple whole
    cdef list tables

    @property
    def has_tables(self):
        return bool(self.tables)

    def key_of(self, list box):
        """Return an index for each axis of the array, to pick that box of the part."""
        return self.coordinates(box) if self.tables else self.slices(box)

    def store(self, items, target):
        """Write what such a key picked into its box."""
        target[...] = items if self.tables else items.reshape(target.shape)

    def box_bytes(self, out):
        """Return the memory that each item of a box takes on that way."""
        return out.itemsize + 8 + 8 * self.has_tables * out.ndim

    cdef list slices(self, list box):
        cdef size_t axis
        found = []
        for axis in range(self.picked.array_axes):
            own = self.range_along(axis, box)
            found.append(slice(own.start, None if own.stop < 0 else own.stop, own.step))
        return found

    def coordinates(self, list box):
        """Return the index on each axis of the array, as arrays that broadcast to that box."""
        cdef const philox_index *index
        cdef size_t axis
        found, tables = [], iter(self.tables or ())
        for axis in range(self.picked.array_axes):
            index = &self.picked.indices[axis]
            if index.table != NULL:
                own = box[index.along:index.along + index.table_axes]
                along = unbroadcast(next(tables)[tuple(own)])
            else:
                own = self.range_along(axis, box)
                along = np.arange(len(own), dtype=np.int64)
                along *= own.step
                along += own.start
            later_axes = len(self.shape) - index.along - along.ndim
            found.append(along.reshape(along.shape + (1,) * later_axes))
        return found

    cdef range_along(self, size_t axis, list box):
        cdef const philox_index *index = &self.picked.indices[axis]
        first, step = <object>index.first, <object>index.step
        if step == 0:
            return range(first, first + 1)
        return range(first, first + step * self.shape[index.along], step)[box[index.along]]

    cdef int apply(self, list items) except -1:
        cdef Py_ssize_t place, spare = len(self.whole), ellipses = 0
        for item in items:
            spare -= axes_consumed(item)
            ellipses += item is Ellipsis
        if spare < 0 or ellipses > 1:
            raise IndexError("too many indices or ellipses")

        arrays, array_shapes = {}, []
        # For each integer or array: its place in the key, and the part's axes before it.
        places = []
        for place, item in enumerate(items if ellipses else [*items, Ellipsis]):
            if item is None:
                self.insert_axis(self.picked.axes, 1)
            elif item is Ellipsis:
                for _ in range(spare):
                    self.add_slice(slice(None))
            elif isinstance(item, slice):
                self.add_slice(item)
            else:
                places.append((place, self.picked.axes))
                if isinstance(item, int):
                    self.add_integer(item)
                else:
                    array_shapes.append(self.add_array(item, arrays))

        if array_shapes:
            adjacent = places[-1][0] - places[0][0] == len(places) - 1
            common = np.broadcast_shapes(*array_shapes)
            self.place_arrays(arrays, common, places[0][1] if adjacent else 0)
        self.shape = tuple([self.picked.shape[axis] for axis in range(self.picked.axes)])
        self.is_scalar = not self.shape and not ellipses
        return 0

    cdef philox_index *next_index(self) except NULL:
        if self.picked.array_axes == <size_t>PHILOX_MOST_AXES:
            raise IndexError("the array has too many axes")
        cdef philox_index *index = &self.picked.indices[self.picked.array_axes]
        index.length = self.whole[self.picked.array_axes]
        self.picked.array_axes += 1
        return index

    cdef int insert_axis(self, size_t at, size_t length) except -1:
        cdef size_t axis
        if self.picked.axes == <size_t>PHILOX_MOST_AXES:
            raise IndexError("the part has too many axes")
        for axis in range(self.picked.axes, at, -1):
            self.picked.shape[axis] = self.picked.shape[axis - 1]
        self.picked.shape[at] = length
        self.picked.axes += 1
        for axis in range(self.picked.array_axes):
            if self.picked.indices[axis].step != 0 and self.picked.indices[axis].along >= at:
                self.picked.indices[axis].along += 1
        return 0

    cdef int add_slice(self, part) except -1:
        cdef philox_index *index = self.next_index()
        cdef Py_ssize_t first, stop, step, length
        PySlice_GetIndicesEx(part, index.length, &first, &stop, &step, &length)
        self.insert_axis(self.picked.axes, length)
        index.first = first
        if length > 1:
            index.step, index.along = step, self.picked.axes - 1
        return 0

    cdef int add_integer(self, item) except -1:
        cdef philox_index *index = self.next_index()
        check_index(item, item, index.length)
        index.first = item + index.length if item < 0 else item
        return 0

    cdef tuple add_array(self, item, dict arrays):
        """Note an index array, or those of a mask, by the array's axis. Return their shape."""
        tables, shape = (item,), item.shape
        if item.dtype == bool:
            tables = true_indices(item, self.whole[self.picked.array_axes:])
            shape = (int(np.count_nonzero(item)),)
        for table in tables:
            arrays[self.picked.array_axes] = table
            self.next_index()
        return shape

    cdef int place_arrays(self, dict arrays, tuple common, size_t at) except -1:
        """Put the index arrays' common shape into the part, before its axis `at`."""
        cdef philox_index *index
        cdef cnp.ndarray table
        for length in reversed(common):
            self.insert_axis(at, length)
        if 0 in common:
            return 0
        self.tables = []
        for axis, array in arrays.items():
            index = &self.picked.indices[<size_t>axis]
            array = unbroadcast(array)
            check_index(int(array.min()), int(array.max()), index.length)
            table = np.broadcast_to(np.require(array, np.int64, ["ALIGNED"]), common)
            self.tables.append(table)
            index.table = cnp.PyArray_BYTES(table)
            index.table_strides = <const intptr_t *>cnp.PyArray_STRIDES(table)
            index.along, index.table_axes = at, len(common)
        return 0


cdef as_index_item(item):
    """Return None, Ellipsis, a slice, an int, or an array of integers or booleans."""
    if type(item) is int or item is None or item is Ellipsis or isinstance(item, slice):
        return item
    if not isinstance(item, (bool, np.bool_, np.ndarray)) and hasattr(item, "__index__"):
        try:
            return operator.index(item)
        except Exception:  # A tensor has the method whatever its shape. NumPy ignores any error.
            pass
    array = item if cnp.PyArray_CheckExact(item) else to_array(item)
    if array.size == 0 and not isinstance(item, np.ndarray):
        return array.astype(np.intp)
    if array.dtype.kind not in "biu":
        raise IndexError("arrays used as indices must be of integer or boolean type")
    return int(array) if array.ndim == 0 and array.dtype != bool else array


cdef apart_from(out, item):
    return item.copy() if cnp.PyArray_Check(item) and may_overlap(item, out) else item


cdef Py_ssize_t axes_consumed(item) except -1:
    if item is None or item is Ellipsis:
        return 0
    return item.ndim if cnp.PyArray_Check(item) and item.dtype == bool else 1


cdef tuple true_indices(mask, tuple shape):
    # NumPy lets an empty axis of a mask stand for any length.
    if any([own not in (0, length) for own, length in zip(mask.shape, shape)]):
        raise IndexError("boolean index did not match the indexed array")
    return mask.nonzero() if mask.ndim else ()


cdef int check_index(least, greatest, length) except -1:
    if least < -length or greatest >= length:
        raise IndexError(f"an index is out of bounds for an axis with size {length}")
    return 0
