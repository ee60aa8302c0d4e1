"""What entrants hand in, as people and course systems pack and name it."""
