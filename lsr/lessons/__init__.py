"""Lessons: Markdown files with live figures and questions. docs/lessons.md describes the format."""
