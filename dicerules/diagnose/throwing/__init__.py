"""Imitate and diagnose Hog, Pig and SKUNK."""
