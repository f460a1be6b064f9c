"""The lab, in which a student writes the twelve main functions of textbook.py.

`starting_file` makes the student's file. `steps` lists the functions, with the inputs that test
them. `answers` works out the right answers, and `mistakes` the usual wrong ones. `marking` runs the
student's code, in a process that `subprocesses` starts. `experiment` fits real data with it.
"""
