"""What to take to the table: cards and play sheets."""
