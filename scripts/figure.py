"""One measured figure beside its target, as the balance and bench scripts print it."""

from dataclasses import dataclass

from typing_extensions import override


@dataclass(frozen=True)
class Figure:
    what: str
    measured: str
    target: str = ""
    met: bool = True

    @override
    def __str__(self) -> str:
        verdict = f"  ({self.target}: {'met' if self.met else 'MISSED'})" if self.target else ""
        return f"  {self.what}: {self.measured}{verdict}"
