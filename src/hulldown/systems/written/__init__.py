"""Any system that is written in YAML: its definition, its player and its words."""
