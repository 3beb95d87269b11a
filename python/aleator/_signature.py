"""What a kernel's parameters take. PTX gives only their sizes, so for source code the compiler is asked."""

import re
from dataclasses import dataclass
from pathlib import Path

from ._errors import CompileError
from ._nvrtc import Source


@dataclass(frozen=True)
class Parameter:
    label: str
    """What an error calls it."""
    form: str
    """`v` for a value, `p` a pointer, `r` a pointer to rows, `h` a heap, or `w` 64 bits that may be a pointer."""
    kind: str
    """Of the value, or of the items pointed at: NumPy's `b`, `i`, `u` or `f`, `n` for an integer of either sign, `B`
    for bfloat16, `V` for a struct, or `?` for anything."""
    size: int
    lane: int
    """The size of each number, which in a vector such as `float3` is less than `size`."""
    alignment: int = 0
    """It is 0 if only the PTX is known."""
    writes: bool = False
    members: tuple[tuple[int, str, int], ...] = ()
    """The offset, kind and size of each number in a struct, if they are known."""


def from_ptx(parameters: list[tuple[str, int]]) -> list[Parameter]:
    return [
        Parameter(f"parameter {number}", "w" if size == 8 and kind in "n?" else "v", kind, size, size)
        for number, (kind, size) in enumerate(parameters, 1)
    ]


def from_source(source: Source, kernels: list[tuple[str, str]]) -> dict[str, list[Parameter]]:
    """By PTX name. A kernel that C++ cannot name on its own, such as an overloaded one, is left out."""
    prelude = Path(__file__).with_name("probe.cuh").read_text()
    # An unnamed namespace's members need no prefix.
    plain = {symbol: name.replace("(anonymous namespace)::", "") for symbol, name in kernels}
    probes = {
        symbol: f"aleator_probe::facts<aleator_probe::Codes_<decltype({name})>>" for symbol, name in plain.items()
    }

    def ask(some: list[str]) -> dict[str, str]:
        try:
            return source.run(some, prelude)[1] if some else {}
        except CompileError:
            half = len(some) // 2
            return ask(some[:half]) | ask(some[half:]) if half else {}

    answers, found = ask(sorted(set(probes.values()))), {}
    text = re.sub(r"//.*|/\*[\s\S]*?\*/", " ", source.code.decode(errors="replace"))
    for symbol, probe in probes.items():
        if probe in answers:
            codes = [int(code) for code in re.findall(r"Ly(\d+)E", answers[probe])]
            count = len(codes) // 2
            found[symbol] = list(map(_decode, codes[:count], codes[count:], _labels(text, plain[symbol], count)))
    return found


def _decode(code: int, digits: int, label: str) -> Parameter:
    """The layout is that of `probe.cuh`."""
    form, kind, lane, shift, writes = (code >> bit & 0x7F for bit in range(0, 35, 7))
    size = code >> 35
    return Parameter(
        label, chr(form), chr(kind), size, lane or size, 1 << shift, bool(writes), _members(digits, size, 1 << shift)
    )


def _members(digits: int, size: int, alignment: int) -> tuple[tuple[int, str, int], ...]:
    """Lays the numbers out as C does. If that does not give the struct's size, it has more to it, and they are void."""
    found, end = [], 0
    while digits:
        digits, digit = divmod(digits, 8)
        kind, width = ("n", 1 << digit - 1) if digit < 5 else ("f", 1 << digit - 3)
        end += -end % width + width
        found.append((end - width, kind, width))
    return tuple(found) if end + -end % alignment == size else ()


def _labels(text: str, kernel: str, count: int) -> list[str]:
    """Quotes the declarations, if the source has them as plain text. They serve only in messages."""
    name = re.escape(kernel.split("<")[0].split("::")[-1])
    lists = re.findall(rf"\b{name}\s*\(((?:[^()]|\([^()]*\))*)\)\s*\{{", text)
    declarations = [" ".join(part.split()) for each in lists for part in re.split(r",(?![^<]*>)", each)]
    if len(declarations) != count:
        return [f"parameter {number + 1}" for number in range(count)]
    return [f"parameter {number} (`{declaration}`)" for number, declaration in enumerate(declarations, 1)]
