"""A module for each command, in a folder for what people come to do."""
