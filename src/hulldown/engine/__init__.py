"""`Resolver`, what its rule reads and writes, its memos, and the odds and results that it gives."""
