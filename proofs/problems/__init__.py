"""The sources' problems and worked examples."""
