"""One turn of Hog, Pig and their variants."""
