"""Usage: nvrtc.py INCLUDE SOURCE OUT. Compiles to PTX with NVRTC and our header alone, as CuPy would."""

import sys
from pathlib import Path

from cuda.bindings import nvrtc

include, source, out = sys.argv[1:]
text = Path(source).read_bytes()
_, program = nvrtc.nvrtcCreateProgram(text, b"kernels.cuh", 0, [], [])
options = [f"-I{include}".encode(), b"-arch=compute_75", b"-std=c++11", b"-ftz=true", b"-lineinfo"]
(status,) = nvrtc.nvrtcCompileProgram(program, len(options), options)
log = b" " * nvrtc.nvrtcGetProgramLogSize(program)[1]
nvrtc.nvrtcGetProgramLog(program, log)
if status != nvrtc.nvrtcResult.NVRTC_SUCCESS or log.strip(b"\0 "):
    sys.exit(log.decode())
ptx = b" " * nvrtc.nvrtcGetPTXSize(program)[1]
nvrtc.nvrtcGetPTX(program, ptx)
Path(out).write_bytes(ptx)
