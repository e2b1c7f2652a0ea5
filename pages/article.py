"""A page that is a short article. Its text is the page.md in its topic's folder."""

from lsr.lessons.pages import article_at
from lsr.ui import page

page.show_article(article_at(page.path()))
