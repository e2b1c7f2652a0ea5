"""The Streamlit host: it reads the URL, shows figures, and runs their long work in the background."""
