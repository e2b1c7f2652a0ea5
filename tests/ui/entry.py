# AppTest renders nothing from a file that only builds an st.App, so it runs this one.
import app

app.main()
