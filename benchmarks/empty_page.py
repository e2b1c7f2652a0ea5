"""The peer of the page benchmarks: the least that Streamlit can do in answer to a click."""

import streamlit as st

st.session_state["clicks"] = st.session_state.get("clicks", 0) + st.button("Draw again")
st.text(f"clicks: {st.session_state['clicks']}")
