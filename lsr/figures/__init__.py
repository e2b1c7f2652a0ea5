"""The machinery of figures: settings, drawings, scheduling, mounting and saving. It knows no subject."""
