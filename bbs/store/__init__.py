"""All the SQL. Each module is one subject: typed records, and functions that take a `Db` first.

A function is one transaction, run by `Store.read` or `Store.write`. Times are UTC epoch seconds.
"""
