"""SKUNK: best play, and players who sit at a fixed turn total."""
