"""The version of the package, and the edition of the data that it ships."""

VERSION = "0.4.0"
EDITION = 4
