"""Messages, the file formats that hold them, and the catalogue of public data."""
