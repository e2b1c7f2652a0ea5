"""The Gaussian geometry of cones and rankings: exact values, estimates with intervals, and bounds."""

from lsr.geometry.disagreement import cone_disagreement
from lsr.geometry.surface import surface_area

__all__ = ["cone_disagreement", "surface_area"]
