"""Stand-ins for the standard headers. NVRTC has their common functions built in, and lacks these names."""


def _macros(**values: str) -> str:
    # NVIDIA's own C++ library defines some again, in other words.
    lines = [f"#ifndef {name}\n#define {name} ({value})\n#endif\n" for name, value in values.items()]
    return "#pragma nv_diag_suppress 47\n" + "".join(lines)


def _limits(signed: str, bits: int, suffix: str = "") -> str:
    most = f"{2 ** (bits - 1) - 1}{suffix}"
    values = {f"{signed}_MAX": most, f"{signed}_MIN": f"-{most} - 1", f"U{signed}_MAX": f"{2**bits - 1}U{suffix}"}
    return _macros(**values)


# These must be the types that NVIDIA's library chooses.
_TYPES = {"int8": "char", "int16": "short", "int32": "int", "int64": "long long", "intptr": "long long"}
_INTEGERS = "".join(
    f"typedef {sign} {kind} {prefix}{name}_t; namespace std {{ using ::{prefix}{name}_t; }}\n"
    for sign, prefix in (("signed", ""), ("unsigned", "u"))
    for name, kind in _TYPES.items()
)
_BODIES = dict.fromkeys(("assert", "stddef", "stdio", "stdlib", "string"), "") | {
    "float": _macros(FLT_MAX="3.40282347e38f", FLT_EPSILON="1.1920929e-7f", DBL_MAX="1.7976931348623157e308"),
    "limits": _limits("INT", 32) + _limits("LLONG", 64, "LL"),
    "math": _macros(INFINITY="__builtin_huge_valf()", NAN='__builtin_nanf("0")', M_PI="3.14159265358979323846"),
    "stdint": _INTEGERS + _limits("INT32", 32) + _limits("INT64", 64, "LL"),
}
HEADERS = {f"{stem}.h": body for stem, body in _BODIES.items()}
HEADERS |= {f"c{stem}": f"#include <{stem}.h>\n" for stem in _BODIES}
