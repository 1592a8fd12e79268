"""Best play and stated strategies in Hog, Pig and their variants."""
