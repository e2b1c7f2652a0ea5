"""Figures: pure functions from declared settings to plain data, which `web/` draws anywhere."""
