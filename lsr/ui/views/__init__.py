"""For each page, what its figures need: results from the library, shaped for the browser and cached."""
