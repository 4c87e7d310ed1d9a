"""Unsupervised corpus similarity (Li & Liu 2014, section 3.1)."""
