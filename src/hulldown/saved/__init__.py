"""What users have stored: the data in saved rules, and the files of earlier releases."""
