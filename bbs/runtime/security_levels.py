"""The security levels that callers have until a sysop gives them others."""

GUEST_LEVEL = 10
MEMBER_LEVEL = 50
