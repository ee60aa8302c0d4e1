"""The desk: a league's pages, and a place to hand in.

It writes hand-ins into the folder of entries, wakes `update`, and serves what that writes.
"""
