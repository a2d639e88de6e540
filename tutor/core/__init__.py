"""The mathematics: no interface, no files, no clock, no global random state."""
