"""The nightly bulletins as callers read them. bbs.sysop.bulletin writes them."""
