"""A class's answers: their file, the routes, the phone's page and the presenter's controls."""
