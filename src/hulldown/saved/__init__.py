"""What users have stored: records, saved rules, pickles, and the files of earlier releases."""
