"""Hog, Pig and their variants."""
