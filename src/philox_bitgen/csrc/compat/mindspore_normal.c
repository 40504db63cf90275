/* MindSpore 2.x's Normal initializer. */
#include "compat/box_muller.h"
#include "frames/sampler.h"

/* MindSpore rounds this to float32, and then computes in float64. */
#define ROUNDED_PI ((double)3.1415926f)
#define DEVIATION {PHILOX_FLOAT64, 0, INFINITY, "not be negative or NaN"}

enum { MEAN, SIGMA };

static void fill(const philox_job *job)
{
    const double mean = job->arguments[MEAN].real, sigma = job->arguments[SIGMA].real;
    float *out = job->out;
    for (size_t i = 0; i < job->count; i += 2) {
        uint32_t words[2];
        job->source->read(job->source, words, 2);
        const double radius = sqrt(-2 * log(floored_unit(words[0]))) * sigma;
        const double angle = 2 * ROUNDED_PI * floored_unit(words[1]);
        const double cosine = cos(angle), sine = sin(angle);
        out[i] = (float)(mean + radius * cosine);
        if (i + 1 < job->count) {
            out[i + 1] = (float)(mean + radius * sine);
        }
    }
}

SAMPLER(mindspore_normal) = {
    .name = "mindspore_normal",
    .parameters = {[MEAN] = {"mean", NOT_NAN, 0.5}, [SIGMA] = {"sigma", DEVIATION, 2}},
    .loops = {{PHILOX_FLOAT32, 1, fill, COST(1, 0) + 20}},
    .spending = PHILOX_IN_GROUPS,
    .scalars_only = true,
};
