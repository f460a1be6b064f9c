"""The lab, in which a student writes the twelve main functions of textbook.py.

`starting_file` makes the student's file. `steps` lists the functions, with the inputs that test
them and the right answers, and `mistakes` knows the usual wrong answers. `marking` runs the
student's code, in a process that `subprocesses` starts.
"""
