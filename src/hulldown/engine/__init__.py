"""`Resolver`, its memos, and replay."""
