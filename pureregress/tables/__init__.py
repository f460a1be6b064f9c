"""Reading tables as people save or paste them.

A file is read in four steps. `text_file` turns it into lines, `delimiters` splits the lines into
cells, `header` finds the column names, and `reader` hands out the rows below them. Then
`column_types` learns what each column holds, `column_selection` chooses the columns for a fit,
and `categories` turns their cells into numbers.

There are two shorter ways in: `pasted.read_pasted` for a few typed or pasted numbers, and
`text_cells.read_rows` for a file whose cells are to stay text.
"""
