"""Spreadsheets, which are turned into the same trees as YAML packs."""
