"""The seven systems, written on `hulldown.authoring` alone."""
