"""From what a player types to an entry of the armoury."""
