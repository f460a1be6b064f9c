"""The lab, in which a student writes the twelve main functions of textbook.py.

`starting_file` makes the student's file or notebook, and `submission` reads it back. `steps` lists
the functions, `inputs` has the inputs that test them, and `answers` compares with the right answer.

`subprocesses` starts the process that runs the student's code. In it, `marking` marks each step,
`guards` and `time_limit` contain careless code, and `own_work` notices work left to other code.
`mistakes` knows the usual wrong formulas, and `beginner_errors` the usual misuses of the classes.
`feedback` puts the marks into words.
"""
