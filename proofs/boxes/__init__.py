"""Each box of a card, on one roll and in one turn."""
