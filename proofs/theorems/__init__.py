"""What holds for all sizes, and what holds of the rules themselves."""
