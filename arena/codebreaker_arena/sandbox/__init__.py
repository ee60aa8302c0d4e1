"""Running a stranger's program: what it can see and use, and how all of it is ended."""
