"""Best play in Yahtzee, Yatzy, Yacht and their house rules."""
