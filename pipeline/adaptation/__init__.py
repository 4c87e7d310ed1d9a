"""`lexnorm train --adapt`: reading the new data, choosing the method, and the report."""
