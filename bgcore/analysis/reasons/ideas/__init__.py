"""The ways in which the better play's board beats that of the play made, a subject to a module.

Every fact is a count on the board. A claim's weight, a rough equity, only decides which are told.
"""
