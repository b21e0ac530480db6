"""The parts of analysers.py."""
