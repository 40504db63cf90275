/* What the code that numba compiles must know of the structs that it reads, and of Philox. */
#ifndef PHILOX_LINKAGE_H
#define PHILOX_LINKAGE_H

#include <stddef.h>

#include "calls/handle.h"
#include "calls/small_stream.h"
#include "calls/tracks.h"

typedef struct {
    const char *name;
    size_t value;
} philox_fact;

static const philox_fact philox_jitted_layout[] = {
    {"stream.stamp", offsetof(philox_stream, stamp)},
    {"stream.next", offsetof(philox_stream, next)},
    {"stream.filled", offsetof(philox_stream, filled)},
    {"stream.buffer", offsetof(philox_stream, buffer)},
    {"handle.owner", offsetof(philox_handle, owner.token)},
    {"handle.stream", offsetof(philox_handle, stream)},
    {"handle.key", offsetof(philox_handle, root.key)},
    {"handle.base", offsetof(philox_handle, root.base)},
    {"handle.normal", offsetof(philox_handle, ahead[PHILOX_NORMALS])},
    {"handle.exponential", offsetof(philox_handle, ahead[PHILOX_EXPONENTIALS])},
    {"handle.standards", offsetof(philox_handle, ahead[PHILOX_STANDARDS])},
    {"handle.others", offsetof(philox_handle, ahead[PHILOX_OTHERS])},
    {"latest.call", offsetof(philox_latest, call)},
    {"latest.parameters", offsetof(philox_latest, parameters)},
    {"latest.serial", offsetof(philox_latest, serial)},
    {"latest.marks", offsetof(philox_latest, marks)},
    {"ahead.latest", offsetof(philox_ahead, latest)},
    {"ahead.first", offsetof(philox_ahead, first)},
    {"ahead.shift", offsetof(philox_ahead, shift)},
    {"ahead.count", offsetof(philox_ahead, count)},
    {"ahead.values", offsetof(philox_ahead, values)},
    {"track.key", offsetof(philox_track, key)},
    {"track.fixed", offsetof(philox_track, fixed)},
    {"track.place", offsetof(philox_track, place)},
    {"track.first", offsetof(philox_track, first)},
    {"track.count", offsetof(philox_track, count)},
    {"track.has_values", offsetof(philox_track, has_values)},
    {"track.latest", offsetof(philox_track, latest)},
    {"track.hits", offsetof(philox_track, hits)},
    {"track.blocks", offsetof(philox_track, blocks)},
    {"track.values", offsetof(philox_track, values)},
    {"thread.shared", offsetof(philox_thread, shared)},
    {"thread.message", offsetof(philox_thread, message)},
    {"thread.is_by_thread", offsetof(philox_thread, is_by_thread)},
    {"rng.owner", offsetof(philox_owned_rng, owner.token)},
    {"rng.share", offsetof(philox_owned_rng, owner.share)},
    {"law.records", offsetof(philox_law, records)},
    {"law.numbers", offsetof(philox_law, numbers)},
    {"law.size", offsetof(philox_law, size)},
    {"record.table", offsetof(philox_law_record, table)},
    {"table.serial", offsetof(philox_law_table, serial)},
    {"record bytes", sizeof(philox_law_record)},
    {"track bytes", sizeof(philox_track)},
    {"rng bytes", sizeof(philox_owned_rng)},
    {"scope bytes", sizeof(philox_scope)},
    {"source bytes", sizeof(philox_rng_source)},
    {"tracks", PHILOX_TRACKS},
    {"rounds", PHILOX_ROUNDS},
    {"multiplier 0", PHILOX_MULTIPLIER_0},
    {"multiplier 1", PHILOX_MULTIPLIER_1},
    {"key step 0", PHILOX_KEY_STEP_0},
    {"key step 1", PHILOX_KEY_STEP_1},
};

#endif
