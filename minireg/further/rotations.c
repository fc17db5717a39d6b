/* Least squares on a stream, in plain floats and fixed memory. This is rotations.py, line for line,
 * and that file explains it. It is C99 with no heap and no libm, and compiles as C++ too.
 *
 * Copy it beside your code or sketch, and include it wherever it is used:
 *
 *     #define X_TYPE uint32_t
 *     #include "rotations.c"
 *
 *     FloatFit fit;
 *     float b[MOST_TERMS];
 *     floatfit_start(&fit, 2, 3600);             // the degree, and roughly the range of x
 *     floatfit_add(&fit, seconds, celsius, 1);   // for each reading, with its weight
 *     if (triangle_solve(&fit.triangle, b)) now = floatfit_predict(&fit, b, seconds);
 *
 * A function that returns int refuses by returning 0, where the Python raises.
 *
 * Define any of these first, and alike in every file that shares a fit:
 *
 *     REAL            float or double                                      (float)
 *     X_TYPE, Y_TYPE  an integer type for timestamps, and for counts over  (REAL)
 *                     24 bits, since a float would drop their last digits
 *     MOST_TERMS      the highest degree, plus 1                           (4)
 */
#ifndef MINIREG_ROTATIONS
#define MINIREG_ROTATIONS

#include <float.h>
#include <stdint.h>

#ifdef __FAST_MATH__
#error "-ffast-math removes Kahan's sum and the checks for NaN. Build without it."
#endif
#ifndef REAL
#define REAL float
#endif
#ifndef X_TYPE
#define X_TYPE REAL
#endif
#ifndef Y_TYPE
#define Y_TYPE REAL
#endif
#ifndef MOST_TERMS
#define MOST_TERMS 4
#endif

#define FIT_EPSILON (sizeof(REAL) == sizeof(float) ? (REAL)FLT_EPSILON : (REAL)DBL_EPSILON)
#define FIT_TOLERANCE ((REAL)1 / 1024)
#define FIT_HUGE ((REAL)1e30)
#define FIT_LESS(value, origin) (value >= origin ? (REAL)(value - origin) : -(REAL)(origin - value))

/* A fit of y by any p terms. */
typedef struct {
    int p;
    REAL T[MOST_TERMS + 1][MOST_TERMS + 1];
    REAL lost[MOST_TERMS + 1][MOST_TERMS + 1];
} Triangle;

/* If it refuses p, so does every later call. */
static inline int triangle_start(Triangle *t, int p) {
    t->p = 1 <= p && p <= MOST_TERMS ? p : 0;
    for (int k = 0; k <= MOST_TERMS; k++)
        for (int j = 0; j <= MOST_TERMS; j++) t->T[k][j] = t->lost[k][j] = 0;
    return t->p > 0;
}

/* T[k][j] += change, by Kahan's sum. */
static inline void triangle_grow(Triangle *t, int k, int j, REAL change) {
    REAL old = t->T[k][j];
    change += t->lost[k][j];
    t->T[k][j] = old + change;
    t->lost[k][j] = change - (t->T[k][j] - old);
}

/* Learn from one reading: its p terms, and then y. */
static inline int triangle_rotate(Triangle *t, const REAL reading[], REAL weight) {
    REAL row[MOST_TERMS + 1] = {0};
    if (t->p < 1 || !(weight >= 0)) return 0;
    for (int k = 0; k <= t->p; k++) {
        row[k] = reading[k];
        if (!(weight * row[k] * row[k] < FIT_HUGE)) return 0;
    }
    for (int k = 0; k <= t->p; k++) {
        REAL old = t->T[k][k], square = weight * row[k] * row[k];
        if (square == 0) continue;
        triangle_grow(t, k, k, square);
        REAL keep = old / t->T[k][k], share = weight * row[k] / t->T[k][k];
        for (int j = k + 1; j <= t->p; j++) {
            REAL left = row[j] - row[k] * t->T[k][j];
            if (keep > (REAL)0.5) {
                triangle_grow(t, k, j, share * left);
            } else {
                t->T[k][j] = keep * t->T[k][j] + share * row[j];
                t->lost[k][j] = 0;
            }
            row[j] = left;
        }
        weight *= keep;
    }
    return 1;
}

/* Multiply every weight so far by this. */
static inline int triangle_fade(Triangle *t, REAL factor) {
    if (t->p < 1 || !((REAL)0.5 <= factor && factor <= 1)) return 0;
    for (int k = 0; k <= t->p; k++) triangle_grow(t, k, k, (factor - 1) * t->T[k][k]);
    return 1;
}

/* Fill in p coefficients. If it refuses, `answer` is left as it was. */
static inline int triangle_solve(const Triangle *t, REAL answer[]) {
    REAL b[MOST_TERMS] = {0}, squares[MOST_TERMS + 1] = {0};
    for (int n = 0; n <= t->p; n++) {
        squares[n] = t->T[n][n];
        REAL cancelled = 0;
        for (int k = n - 1; k >= 0; k--) {
            b[k] = t->T[k][n];
            for (int j = k + 1; j < n; j++) b[k] -= t->T[k][j] * b[j];
            squares[n] += t->T[k][k] * t->T[k][n] * t->T[k][n];
            cancelled += squares[k] * b[k] * b[k];
        }
        REAL blur = (squares[n] + cancelled) * (FIT_EPSILON / FIT_TOLERANCE) *
                    (FIT_EPSILON / FIT_TOLERANCE);
        int is_clear = n == t->p || t->T[n][n] > blur + 1 / FIT_HUGE;
        if (!(is_clear && blur < FIT_HUGE)) return 0;
    }
    for (int k = 0; k < t->p; k++) answer[k] = b[k];
    return t->p > 0;
}

/* A polynomial in u = (x - x0)/span, for y - y0, where (x0, y0) is the first reading. */
typedef struct {
    Triangle triangle;
    REAL span;
    X_TYPE x0;
    Y_TYPE y0;
} FloatFit;

static inline int floatfit_start(FloatFit *f, int degree, REAL span) {
    f->span = span;
    f->x0 = 0;
    f->y0 = 0;
    return triangle_start(&f->triangle, 0 < span && span < FIT_HUGE ? degree + 1 : 0);
}

static inline int floatfit_add(FloatFit *f, X_TYPE x, Y_TYPE y, REAL weight) {
    if (f->triangle.T[0][0] == 0) {
        f->x0 = x;
        f->y0 = y;
    }
    REAL u = FIT_LESS(x, f->x0) / f->span, row[MOST_TERMS + 1] = {1};
    for (int k = 1; k < f->triangle.p; k++) row[k] = row[k - 1] * u;
    row[f->triangle.p] = FIT_LESS(y, f->y0);
    return triangle_rotate(&f->triangle, row, weight);
}

/* By Horner's rule, from the b that triangle_solve gave. */
static inline REAL floatfit_predict(const FloatFit *f, const REAL b[], X_TYPE x) {
    REAL u = FIT_LESS(x, f->x0) / f->span, total = 0;
    for (int k = f->triangle.p - 1; k >= 0; k--) total = total * u + b[k];
    return (REAL)f->y0 + total;
}

#endif
