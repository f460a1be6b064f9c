"""Reading tables as people save or paste them.

`reader` reads a file's lines, `delimiters` splits them into cells, and `header` finds the column
names. Then `column_types` learns what each column holds and turns its cells into numbers, and
`column_selection` chooses the columns for a fit. On the way, `suspect_data` points out totals and
other values that may not be data.

There are two shorter ways in: `pasted.read_pasted` for a few typed or pasted numbers, and
`spreadsheets.read_rows` for a file whose cells are to stay text.
"""
