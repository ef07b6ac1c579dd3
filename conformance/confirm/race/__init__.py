"""Races Wile against other planners on families of big tasks."""
