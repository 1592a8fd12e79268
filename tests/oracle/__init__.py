"""A naive, slow second implementation of the rules, model-written from spec/rules alone.

It imports nothing from dicerules, so that an agreement between the two means something.
"""
