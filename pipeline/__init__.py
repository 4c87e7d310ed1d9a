"""Luigi tasks, experiments and reports."""
