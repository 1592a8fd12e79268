"""The catalogue of known deviations from the rules, and which of them explain some answers.

A `Table` answers requests as the rules would. A `Cause` changes it in one way: an option, a named
fault, or a harmless choice. The search finds the fewest causes under which a table gives the
answers that an implementation gave.
"""
