"""The writing of pages, as text, Markdown or LaTeX."""
