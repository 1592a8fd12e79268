"""SKUNK."""
