"""Reading tables as people save or paste them.

`reader` reads a file's lines and hands out its rows, once `delimiters` has split the lines into
cells and `header` has found the column names. Then `column_types` learns what each column holds,
`column_selection` chooses the columns for a fit, and `categories` turns their cells into numbers.
On the way, `suspect_data` points out totals and other values that may not be data.

There are two shorter ways in: `pasted.read_pasted` for a few typed or pasted numbers, and
`text_cells.read_rows` for a file whose cells are to stay text.
"""
