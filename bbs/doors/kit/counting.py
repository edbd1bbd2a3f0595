def counted(number: int, noun: str, plural: str = "") -> str:
    """Such as "1 step" or "1,200 steps". Give `plural` where it isn't the noun and an s."""
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"
