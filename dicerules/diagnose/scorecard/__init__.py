"""Imitate and diagnose games on a card."""
