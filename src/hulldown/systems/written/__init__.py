"""Any system that is written in YAML: its keys, their meaning, checks, player and words."""
