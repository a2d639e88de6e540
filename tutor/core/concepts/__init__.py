"""Concept classes, a family to a module. `catalog` turns a name into one."""
