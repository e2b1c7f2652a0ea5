"""People's own rankings: read a file, compare the rankers on it, take the result away."""
