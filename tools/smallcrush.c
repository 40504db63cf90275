/* Run TestU01's SmallCrush on native 32-bit words from standard input. */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

#include <testu01/bbattery.h>
#include <testu01/swrite.h>

static unsigned read_word(void)
{
    uint32_t word;
    if (fread(&word, sizeof word, 1, stdin) != 1) {
        fputs("smallcrush: the input ended early\n", stderr);
        exit(EXIT_FAILURE);
    }
    return word;
}

int main(void)
{
    swrite_Basic = FALSE;
    bbattery_SmallCrush(unif01_CreateExternGenBits("standard input", read_word));
    for (int i = 0; i < bbattery_NTests; i++) {
        printf("p-value %.6g\n", bbattery_pVal[i]);
    }
    return EXIT_SUCCESS;
}
