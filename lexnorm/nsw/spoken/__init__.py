"""Spoken forms of NSWs, in American English."""
