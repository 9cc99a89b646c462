"""The seven systems, on `hulldown.authoring` alone; and those that are written in YAML."""
