"""Laws for other people's code. They need no oracle.

An `examination` finds what a subject is (`recognition`, `trials`) and which laws it owes
(`duties`), and runs them: `geometry`, `invariance`, `monotone` and `totals`.
"""
