"""`Resolver`, its caches, and replay."""
