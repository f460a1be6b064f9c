"""A page on which to practise, solve and fit.

The page in page/ only shows and asks. Every question goes to `api.answer`, which server.py offers
on this machine, and which the site that site.py writes runs in the browser, under Pyodide.
"""
