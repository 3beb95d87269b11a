"""What a heap tells of itself. The names are those of the command's JSON."""

from dataclasses import dataclass, field
from typing import Any


@dataclass(frozen=True)
class Failure:
    """The first allocation that returned null."""

    size: int
    block: list[int] | None
    thread: list[int] | None
    cause: str
    """`full`, `fragmented`, `too_large`, `bad_alignment`, or `passed` if there is room now."""
    message: str


@dataclass(frozen=True)
class RefusedFree:
    """The first refused free of one kind."""

    kind: str
    """`not_allocated`, `interior` or `foreign`."""
    pointer: int
    block: list[int]
    thread: list[int]
    message: str


@dataclass(frozen=True)
class SizeClass:
    """The live allocations of one usable size."""

    size: int
    live_allocations: int
    live_bytes: int
    free_slots: int


@dataclass(frozen=True)
class Statistics:
    """A heap's state. Failures and invalid frees count from its last reset."""

    live_allocations: int
    live_bytes: int
    failed_allocations: int
    invalid_frees: int
    capacity_bytes: int
    maximum_bytes: int
    metadata_bytes: int
    free_bytes: int
    largest_allocation: int
    fragmentation: float
    classes: list[SizeClass] = field(repr=False)
    failure: Failure | None
    refused_frees: list[RefusedFree]


def statistics_of(json: dict[str, Any]) -> Statistics:
    parts = {
        "classes": [SizeClass(**each) for each in json["classes"]],
        "failure": json["failure"] and Failure(**json["failure"]),
        "refused_frees": [
            RefusedFree(**each | {"pointer": int(each["pointer"], 16)}) for each in json["refused_frees"]
        ],
    }
    return Statistics(**json | parts)


@dataclass(frozen=True, repr=False)
class Leaks:
    """What is live now, and was not earlier. It is false if there is nothing, so `assert not heap.leaks()` works."""

    allocations: int
    bytes: int
    by_size: dict[int, int]
    addresses: list[int]
    """The lowest hundred."""
    report: str
    """In a checked heap, it names the lines that allocated."""

    def __bool__(self) -> bool:
        return self.allocations != 0

    def __repr__(self) -> str:
        return self.report
