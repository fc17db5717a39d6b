/* Runs rotations.c on streams from standard input, and prints each answer exactly.
 *
 * "start DEGREE SPAN", "add X Y WEIGHT", "fade FACTOR", "solve" and "predict X", one to a line.
 */
#include <stdio.h>
#include <string.h>

#include "rotations.c"

int main(void) {
    FloatFit fit;
    REAL b[MOST_TERMS] = {0};
    char line[200], word[10];
    floatfit_start(&fit, 0, 1);
    while (fgets(line, sizeof line, stdin)) {
        long double u = 0, v = 0, w = 0;
        sscanf(line, "%9s %Lf %Lf %Lf", word, &u, &v, &w);
        int done = 1;
        if (!strcmp(word, "start")) done = floatfit_start(&fit, (int)u, (REAL)v);
        if (!strcmp(word, "add")) done = floatfit_add(&fit, (X_TYPE)u, (Y_TYPE)v, (REAL)w);
        if (!strcmp(word, "fade")) done = triangle_fade(&fit.triangle, (REAL)u);
        if (!strcmp(word, "predict")) printf("%a\n", (double)floatfit_predict(&fit, b, (X_TYPE)u));
        if (!strcmp(word, "solve")) {
            done = triangle_solve(&fit.triangle, b);
            for (int k = 0; done && k < fit.triangle.p; k++) printf("%a\n", (double)b[k]);
        }
        if (!done) puts("refused");
    }
    return 0;
}
