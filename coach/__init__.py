"""Grades decisions, and drills them. All of it is data, for any client to draw."""
