/* The headers in this folder stand in for Microsoft's, with only what the C code uses. */
#define INFINITY ((float)(1e300 * 1e300))
#define NAN (-(float)(INFINITY * 0.0f))
#define signbit(x) __builtin_signbit(x)
double cos(double), erf(double), erfc(double), exp(double), fabs(double), floor(double);
double log(double), sin(double), sqrt(double);
float cosf(float), fabsf(float), logf(float), sinf(float), sqrtf(float);
