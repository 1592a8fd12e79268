"""Yahtzee, Yatzy, Yacht and their relatives."""
