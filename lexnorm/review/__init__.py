"""`lexnorm review`: which words of a text deserve a look, as a page or a table."""
