"""The sources' tips, each made precise and judged."""
