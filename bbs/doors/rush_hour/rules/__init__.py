"""The rules, for any map or city: state in, state and happenings out."""
