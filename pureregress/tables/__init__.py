"""Reading tables as people save or paste them.

`text_file` reads the lines, `delimiters` splits them into cells, `header` finds the column names,
and `reader` puts those together. Then `survey` learns what each column holds, `column_selection`
chooses the columns for a fit, and `column_types` turns their cells into numbers.

Where a table can be read in two ways, it is refused, and the error names the flag for each way.
`extra_rows`, `missing_codes` and `decimal_marks` look for such doubts.

There are two shorter ways in: `pasted.read_pasted` for a few typed or pasted numbers, and
`spreadsheets.read_rows` for a file whose cells are to stay text.
"""
