"""Each family's rules as plain tables, made by calling the rules. The solvers read only these."""
