def counted(number: int, noun: str) -> str:
    """Such as "1 step" or "1,200 steps"."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
