// Run a GPU's threads one after another, each on the generator in cuRAND's own headers.
//
// It is built against PyTorch's headers too, so its 16-bit types and its formulas for normals and
// integers are PyTorch's own. The walk over the tensor and the uniform's bounds are written out,
// since only NVIDIA's compiler can build those.
#define QUALIFIERS static inline
#include <cuda_runtime.h>
#include <curand_kernel.h>

#include <ATen/OpMathType.h>
#include <ATen/core/TransformationHelper.h>

#include <algorithm>
#include <array>

#ifndef __FP_FAST_FMAF
#error "a GPU fuses a multiply and an add, so this build must too"
#endif

struct generator {
    uint64_t seed, offset, multiprocessors, threads_each;
};

using state = curandStatePhilox4_32_10_t;

template <class Vector> static auto four(Vector v) { return std::array{v.x, v.y, v.z, v.w}; }
template <class Vector> static auto two(Vector v) { return std::array{v.x, v.y}; }

template <class T, class Draw, class Transform>
static void launch(generator *g, T *out, uint64_t count, Draw draw, Transform transform)
{
    const uint64_t threads =
        256 * std::min((count + 255) / 256, g->multiprocessors * (g->threads_each / 256));
    uint64_t most_draws = 0;
    for (uint64_t thread = 0; thread < threads; thread++) {
        state own;
        curand_init(g->seed, thread, g->offset, &own);
        for (uint64_t index = thread, draws = 1; index < count; draws++) {
            for (const auto value : draw(&own)) {
                if (index < count) {
                    out[index] = transform(value);
                }
                index += threads;
            }
            most_draws = std::max(most_draws, draws);
        }
    }
    g->offset += 4 * most_draws;
}

template <class T> static void uniform(generator *g, T *out, uint64_t count, T low, T high)
{
    using Real = at::opmath_type<T>;
    const T width = high - low;
    const auto place = [=](Real unit) {
        const T value = unit * Real(width) + Real(low);
        return value == high ? low : value;
    };
    if constexpr (std::is_same_v<T, double>) {
        launch(g, out, count, [](state *s) { return two(curand_uniform2_double(s)); }, place);
    } else {
        launch(g, out, count, [](state *s) { return four(curand_uniform4(s)); }, place);
    }
}

template <class T> static void normal(generator *g, T *out, uint64_t count, double mean, double std)
{
    using Real = at::opmath_type<T>;
    const auto scale = [=](Real z) { return T(at::transformation::normal<Real>(z, mean, std)); };
    if constexpr (std::is_same_v<T, double>) {
        launch(g, out, count, [](state *s) { return two(curand_normal2_double(s)); }, scale);
    } else {
        launch(g, out, count, [](state *s) { return four(curand_normal4(s)); }, scale);
    }
}

template <class T>
static void randint(generator *g, T *out, uint64_t count, int64_t low, int64_t high)
{
    const uint64_t range = uint64_t(high) - uint64_t(low);
    const auto reduce = [=](auto bits) {
        return at::transformation::uniform_int_from_to<T>(bits, range, low);
    };
    const auto pairs = [](state *s) {
        const uint4 w = curand4(s);
        return std::array{uint64_t(w.x) << 32 | w.y, uint64_t(w.z) << 32 | w.w};
    };
    if (range >> 28) {
        launch(g, out, count, pairs, reduce);
    } else {
        launch(g, out, count, [](state *s) { return four(curand4(s)); }, reduce);
    }
}

#define EXPORT(method, name, T, Parameter)                                                         \
    extern "C" void method##_##name(generator *g, T *out, uint64_t count, Parameter a,             \
                                    Parameter b)                                                   \
    {                                                                                              \
        method<T>(g, out, count, a, b);                                                            \
    }
#define EXPORT_REALS(name, T) EXPORT(uniform, name, T, double) EXPORT(normal, name, T, double)
#define EXPORT_INTEGERS(name) EXPORT(randint, name, name##_t, int64_t)

EXPORT_REALS(float64, double)
EXPORT_REALS(float32, float)
EXPORT_REALS(float16, c10::Half)
EXPORT_REALS(bfloat16, c10::BFloat16)
EXPORT(randint, bool, bool, int64_t)
EXPORT_INTEGERS(int8)
EXPORT_INTEGERS(int16)
EXPORT_INTEGERS(int32)
EXPORT_INTEGERS(int64)
EXPORT_INTEGERS(uint8)
EXPORT_INTEGERS(uint16)
EXPORT_INTEGERS(uint32)
EXPORT_INTEGERS(uint64)
