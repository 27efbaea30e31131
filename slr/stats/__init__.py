"""Unrounded results: the fit, its conditions, and seeded simulations."""
