"""Files to `Data`: YAML, spreadsheets and editions."""
