"""The free joker, but a Yahtzee that earns the bonus must take its own upper box if it can."""

from dataclasses import replace

from dicerules.rules import YAHTZEE, Joker, Offer, free_joker


def joker(case: Joker) -> Offer:
    if case.yahtzee_scored and case.own_box:
        return Offer((case.own_box,), full_value=False)
    return free_joker(case)


RULES = replace(YAHTZEE, name="kelly-liese", joker=joker)
