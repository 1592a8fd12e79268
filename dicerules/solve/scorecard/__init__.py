"""Best play in Yahtzee, Yatzy, Yacht and their house rules.

`turn` and `plain` are the whole method, and `objectives` is what they can be asked to play for.
`compiled` is the same method made fast, and `table` holds its results.
`spec/methods/scorecard.md` gives it in words.
"""
