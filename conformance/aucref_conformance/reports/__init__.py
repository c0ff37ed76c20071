"""A `Report` as text, JSON, JUnit XML, Markdown and HTML."""
