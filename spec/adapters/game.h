// A Yahtzee scorecard with the forced joker. It stands for your own code.
#ifndef GAME_H
#define GAME_H

#include <stdbool.h>

typedef enum {
    ONES, TWOS, THREES, FOURS, FIVES, SIXES,
    THREE_OF_A_KIND, FOUR_OF_A_KIND, FULL_HOUSE, SMALL_STRAIGHT, LARGE_STRAIGHT, YAHTZEE, CHANCE,
    BOXES
} Box;

// All zeros is an empty card.
typedef struct {
    bool filled[BOXES];
    int entries[BOXES];
    int yahtzee_bonus;
} Card;

// Returns BOXES for an unknown name.
Box box_named(const char *name);
int points(const int dice[5], Box box);
// Returns false, and changes nothing, if the move is illegal.
bool card_fill(Card *card, const int dice[5], Box box);
int card_total(const Card *card);

#endif
