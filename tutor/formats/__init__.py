"""Files: the tables that people bring, saved labs, and what ships with the tutor."""
