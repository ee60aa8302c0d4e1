"""What the games add up to: points, ranks, luck and losses."""
