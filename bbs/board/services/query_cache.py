"""Answers to small queries, kept in memory so that drawing a menu costs no transaction."""

from collections.abc import Callable, Iterable
from typing import Any, TypeVar

from bbs.store import Db, Store

T = TypeVar("T")
Query = Callable[[Db], object]


class QueryCache:
    """`cache[query]` is its latest answer. All are renewed whenever a sysop changes anything."""

    def __init__(self, store: Store, queries: Iterable[Query]) -> None:
        self._store = store
        self._answers: dict[Query, Any] = dict.fromkeys(queries)

    def __getitem__(self, query: Callable[[Db], T]) -> T:
        answer: T = self._answers[query]
        return answer

    async def renew(self) -> None:
        """In turn with the writes, since their makers may add to an answer themselves."""
        self._answers = await self._store.read_after_writes(self._ask_all)

    def _ask_all(self, db: Db) -> dict[Query, Any]:
        return {query: query(db) for query in self._answers}
