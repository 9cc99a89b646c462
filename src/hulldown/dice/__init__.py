"""Sources of rolls, exact odds, Markov chains and seeded runs. Knows nothing of tanks."""
