"""Values and nothing else: the armoury, shots, states and origins."""
