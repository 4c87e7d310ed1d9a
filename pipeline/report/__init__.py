"""The report: sections computed from predictions, and their renderers."""
