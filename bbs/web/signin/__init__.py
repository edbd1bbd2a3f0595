"""Logging in by a form, and staying signed in.

A form's answer sets a *pass*: a cookie that opens one call, within a minute. "Stay signed in" also
sets a lasting cookie, whose digest is stored. Only `/call` honours either.

A browser sends a host's cookies to every port of it, so another server on this host could see
them. Neither works alone, therefore. It must come with the *browser key*, which the page keeps in
local storage, where each port has its own. Safari clears that after a week without a visit, so
the address of the cookie's last use will do in the key's place.
"""
