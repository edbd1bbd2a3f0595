"""The rules: state in, state and events out. These dataclasses are also the saves."""
