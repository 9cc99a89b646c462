"""The version of the package, and the edition of the data that it ships."""

VERSION = "0.3.0"
EDITION = 4
