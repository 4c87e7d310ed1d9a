"""One pure function for each section of the report."""
