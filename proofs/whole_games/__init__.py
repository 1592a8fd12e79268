"""The values of whole games, and what best play looks like."""
