/* Parsing this takes longer than compiling most kernels, so the build does it once a backend. */
#include <immintrin.h>
