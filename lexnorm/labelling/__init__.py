"""Sequence labelling (Li & Liu 2014, section 2.3): how people respell each block of a word."""
