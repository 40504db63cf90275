/* a * b + c with one rounding, in software. MinGW's fma rounds more often, and on Windows the
 * portable backend must not depend on which C library it gets. */
#ifndef PHILOX_EXACT_FMA_H
#define PHILOX_EXACT_FMA_H

double philox_exact_fma(double a, double b, double c);
float philox_exact_fmaf(float a, float b, float c);

#endif
