#include "game.h"

#include <string.h>

static const char *const NAMES[BOXES] = {
    "ones", "twos", "threes", "fours", "fives", "sixes", "three-of-a-kind", "four-of-a-kind",
    "full-house", "small-straight", "large-straight", "yahtzee", "chance",
};

Box box_named(const char *name) {
    Box box = ONES;
    while (box < BOXES && strcmp(NAMES[box], name) != 0) box++;
    return box;
}

static int value(const int dice[5], Box box, bool joker) {
    int counts[7] = {0}, sum = 0, most = 0, run = 0, longest = 0;
    bool pair = false;
    for (int i = 0; i < 5; i++) counts[dice[i]]++;
    for (int face = 1; face <= 6; face++) {
        sum += face * counts[face];
        if (counts[face] > most) most = counts[face];
        if (counts[face] == 2) pair = true;
        run = counts[face] ? run + 1 : 0;
        if (run > longest) longest = run;
    }
    if (box <= SIXES) return (box + 1) * counts[box + 1];
    switch (box) {
    case THREE_OF_A_KIND: return most >= 3 ? sum : 0;
    case FOUR_OF_A_KIND: return most >= 4 ? sum : 0;
    case FULL_HOUSE: return joker || (most == 3 && pair) ? 25 : 0;
    case SMALL_STRAIGHT: return joker || longest >= 4 ? 30 : 0;
    case LARGE_STRAIGHT: return joker || longest == 5 ? 40 : 0;
    case YAHTZEE: return most == 5 ? 50 : 0;
    case CHANCE: return sum;
    default: return 0;
    }
}

int points(const int dice[5], Box box) { return value(dice, box, false); }

static bool joker_may_go(const Card *card, int face, Box box) {
    Box own = ONES + face - 1;
    if (!card->filled[own]) return box == own;
    for (Box lower = THREE_OF_A_KIND; lower < BOXES; lower++)
        if (!card->filled[lower]) return box > SIXES;
    return true;
}

bool card_fill(Card *card, const int dice[5], Box box) {
    if (box >= BOXES || card->filled[box]) return false;
    bool joker = card->filled[YAHTZEE] && points(dice, YAHTZEE) > 0;
    if (joker && !joker_may_go(card, dice[0], box)) return false;
    if (joker && card->entries[YAHTZEE] == 50) card->yahtzee_bonus += 100;
    card->entries[box] = value(dice, box, joker);
    card->filled[box] = true;
    return true;
}

int card_total(const Card *card) {
    int upper = 0, lower = 0;
    for (Box box = ONES; box <= SIXES; box++) upper += card->entries[box];
    for (Box box = THREE_OF_A_KIND; box < BOXES; box++) lower += card->entries[box];
    return upper + (upper >= 63 ? 35 : 0) + lower + card->yahtzee_bonus;
}
