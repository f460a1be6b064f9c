"""The playground: a web page on which to practise exercises, solve matrices and fit curves.

The page, in page/, draws the results and holds the fixed wording. It sends each question to
`api.answer`, which passes it to the module of that tab. local_server.py offers that function on
this computer, and static_site.py writes a site that runs it inside the browser.
"""
