"""Checks the plans of Wile against other planners, by way of `wile export pddl`."""
