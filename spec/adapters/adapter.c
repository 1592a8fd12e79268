// cc -o adapter adapter.c game.c && dicerules verify yahtzee -- ./adapter
#include <stdio.h>
#include <string.h>

#include "game.h"

int main(void) {
    Card card = {0};
    char line[256];
    while (fgets(line, sizeof line, stdin)) {
        char request[32] = "", box[32] = "";
        int d[5] = {0};
        sscanf(line, "%31s %31s %d %d %d %d %d", request, box, d, d + 1, d + 2, d + 3, d + 4);
        if (strcmp(request, "score") == 0) {
            printf("%d\n", points(d, box_named(box)));
        } else if (strcmp(request, "new") == 0) {
            card = (Card){0};
            puts("ok");
        } else if (strcmp(request, "fill") == 0) {
            if (card_fill(&card, d, box_named(box))) printf("%d\n", card_total(&card));
            else puts("refused");
        } else {
            puts("unsupported");
        }
        fflush(stdout);
    }
}
