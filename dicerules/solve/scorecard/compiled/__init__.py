"""The scorecard solver, compiled by numba. It reads only arrays, and knows no rule.

`plan` turns a model into the `arrays`. `exact_solve` runs `turns` on them from the last turn back,
with the steps in `boxes` and `keeps` and the numbers of `limbs`. `forward` follows best play.
"""
