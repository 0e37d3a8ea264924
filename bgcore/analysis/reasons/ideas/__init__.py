"""The ways in which the better play's board beats that of the play made, one module per subject.

Every fact is a count on the board. A claim's weight, a rough equity, only decides which are shown.
"""
