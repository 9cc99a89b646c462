"""What a system's author sees, and the registry that finds a system by name."""
