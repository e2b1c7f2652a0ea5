# These are scripts that tests run. Importing them to look for doctests would start the app.
collect_ignore = ["ui/entry.py", "browser/counting_app.py"]
