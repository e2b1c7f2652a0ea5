"""The only part of `lsr` that knows about Streamlit and the browser."""
