"""One folder for each topic: its figures' Python, their scripts and styles, and the text of its page."""
