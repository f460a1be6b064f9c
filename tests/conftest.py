# Scripts that need the peers or another runtime. They are run by hand, or by a test.
collect_ignore = ["fixtures/generate.py", "benchmarks", "runtimes/scripts"]
