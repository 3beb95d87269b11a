// The few calls of the CUDA runtime that the header, the examples and nvcc's stubs make, over the
// stand-in driver. It is no test of the real runtime: it lets our own host code run.
//
// Each device link becomes one module on each device, by joining the PTX of its inputs, and so does each file
// that is not relocatable. So a program must be built with PTX, and with `--compress-mode=none`. A capture
// records launches and memsets; any other work spoils it, in the stand-in.

#include <cuda.h>
#include <cuda_runtime_api.h>
#include <fatbinary_section.h>

#include <cstring>
#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace {

struct Unit {
    std::string ptx = ".version 9.0\n.target sm_75\n.address_size 64\n";
    std::map<int, CUmodule> modules;
};

struct Symbol {
    Unit* unit;
    const char* name;
};

struct Configuration {
    dim3 grid, block;
    size_t shared;
    cudaStream_t stream;
};

// By host address. Programs register before this file's constructors need have run.
std::map<const void*, Symbol>& symbols() {
    static std::map<const void*, Symbol> known;
    return known;
}

thread_local int device = 0;
thread_local Configuration configuration;
thread_local cudaError_t last_error = cudaSuccess;

// The two APIs number their errors alike.
cudaError_t record(CUresult result) {
    if (result != CUDA_SUCCESS) last_error = static_cast<cudaError_t>(result);
    return static_cast<cudaError_t>(result);
}

// Makes a driver call in the current device's primary context.
template <class Call>
cudaError_t in_context(Call call) {
    CUcontext context = nullptr;
    if (auto failed = cuInit(0)) return record(failed);
    if (auto failed = cuDevicePrimaryCtxRetain(&context, device)) return record(failed);
    if (auto failed = cuCtxSetCurrent(context)) return record(failed);
    return record(call());
}

template <class Call>
cudaError_t with_symbol(const void* address, Call call) {
    return in_context([&] {
        const auto found = symbols().find(address);
        if (found == symbols().end()) return CUDA_ERROR_NOT_FOUND;
        const auto [unit, name] = found->second;
        CUmodule& module = unit->modules[device];
        const CUresult loaded = module ? CUDA_SUCCESS : cuModuleLoadData(&module, unit->ptx.c_str());
        return loaded ? loaded : call(module, name);
    });
}

// The first PTX in a fatbin, without its header, and with its external functions as forward declarations.
std::string body(const char* fatbin) {
    size_t size = 0;
    std::memcpy(&size, fatbin + 8, sizeof size);
    constexpr std::string_view header = ".address_size 64", external = ".extern .func";
    std::string_view text(fatbin + 16, size);
    text.remove_prefix(text.find(header) + header.size());
    std::string ptx(text.substr(0, text.find('\0')));
    for (size_t at = 0; (at = ptx.find(external, at)) != ptx.npos; at++) {
        if (ptx.compare(at + external.size(), 13, " __assertfail") != 0) ptx.replace(at, external.size(), ".visible .func");
    }
    // Every file numbers its strings from the same start.
    static int files = 0;
    const std::string own = "$file" + std::to_string(files++) + "_str";
    for (size_t at = 0; (at = ptx.find("$str", at)) != ptx.npos;) ptx.replace(at, 4, own);
    return ptx;
}

using Work = std::function<cudaError_t(cudaStream_t)>;
using Graph = std::vector<Work>;
std::map<cudaStream_t, Graph> captures;

cudaError_t submit(cudaStream_t stream, Work work) {
    if (captures.count(stream) == 0) return work(stream);
    captures[stream].push_back(work);
    return cudaSuccess;
}

CUdeviceptr number(const void* pointer) { return reinterpret_cast<CUdeviceptr>(pointer); }

}  // namespace

extern "C" {

Unit* __cudaRegisterFatBinary(const __fatBinC_Wrapper_t* wrapper) {
    auto* unit = new Unit;
    if (wrapper->version == FATBINC_VERSION) unit->ptx += body(reinterpret_cast<const char*>(wrapper->data));
    for (auto** input = static_cast<const char**>(wrapper->filename_or_fatbins); input && *input; input++) {
        unit->ptx += body(*input);
    }
    return unit;
}
void __cudaRegisterFatBinaryEnd(Unit*) {}
void __cudaUnregisterFatBinary(Unit*) {}
char __cudaInitModule(Unit*) { return 1; }
void __cudaRegisterFunction(Unit* unit, const void* host, char*, const char* name, ...) { symbols()[host] = {unit, name}; }
void __cudaRegisterVar(Unit* unit, const void* host, char*, const char* name, ...) { symbols()[host] = {unit, name}; }

unsigned __cudaPushCallConfiguration(dim3 grid, dim3 block, size_t shared, cudaStream_t stream) {
    configuration = {grid, block, shared, stream};
    return 0;
}
cudaError_t __cudaPopCallConfiguration(dim3* grid, dim3* block, size_t* shared, cudaStream_t* stream) {
    *grid = configuration.grid, *block = configuration.block;
    *shared = configuration.shared, *stream = configuration.stream;
    return cudaSuccess;
}
cudaError_t __cudaGetKernel(const void** kernel, const void* host) {
    *kernel = host;
    return cudaSuccess;
}
cudaError_t __cudaLaunchKernel(const void* host, dim3 grid, dim3 block, void** arguments, size_t shared, cudaStream_t stream) {
    return cudaLaunchKernel(host, grid, block, arguments, shared, stream);
}

cudaError_t cudaLaunchKernel(const void* host, dim3 grid, dim3 block, void** arguments, size_t shared, cudaStream_t stream) {
    CUfunction kernel = nullptr;
    if (auto failed = with_symbol(host, [&](CUmodule module, const char* name) { return cuModuleGetFunction(&kernel, module, name); })) {
        return failed;
    }
    std::vector<std::string> copies;
    for (size_t offset, size; cuFuncGetParamInfo(kernel, copies.size(), &offset, &size) == CUDA_SUCCESS;) {
        copies.emplace_back(static_cast<const char*>(arguments[copies.size()]), size);
    }
    return submit(stream, [=](cudaStream_t on) mutable {
        std::vector<void*> each;
        for (std::string& copy : copies) each.push_back(copy.data());
        return record(cuLaunchKernel(kernel, grid.x, grid.y, grid.z, block.x, block.y, block.z, shared, on, each.data(), nullptr));
    });
}
cudaError_t cudaGetSymbolAddress(void** address, const void* host) {
    return with_symbol(host, [&](CUmodule module, const char* name) {
        return cuModuleGetGlobal(reinterpret_cast<CUdeviceptr*>(address), nullptr, module, name);
    });
}

cudaError_t cudaGetDevice(int* current) {
    *current = device;
    return record(cuInit(0));
}
cudaError_t cudaSetDevice(int chosen) {
    device = chosen;
    return in_context([] { return CUDA_SUCCESS; });
}
cudaError_t cudaDeviceSynchronize() { return in_context(cuCtxSynchronize); }
cudaError_t cudaStreamCreateWithFlags(cudaStream_t* stream, unsigned flags) {
    return in_context([&] { return cuStreamCreate(stream, flags); });
}
cudaError_t cudaStreamSynchronize(cudaStream_t stream) {
    return in_context([&] { return cuStreamSynchronize(stream); });
}

cudaError_t cudaStreamBeginCapture(cudaStream_t stream, cudaStreamCaptureMode mode) {
    captures[stream];
    return in_context([&] { return cuStreamBeginCapture(stream, static_cast<CUstreamCaptureMode>(mode)); });
}
cudaError_t cudaStreamEndCapture(cudaStream_t stream, cudaGraph_t* graph) {
    const cudaError_t code = in_context([&] { return cuStreamEndCapture(stream, graph); });
    *graph = reinterpret_cast<cudaGraph_t>(new Graph(captures[stream]));
    captures.erase(stream);
    return code;
}
cudaError_t cudaGraphInstantiateWithFlags(cudaGraphExec_t* runnable, cudaGraph_t graph, unsigned long long) {
    *runnable = reinterpret_cast<cudaGraphExec_t>(graph);
    return cudaSuccess;
}
cudaError_t cudaGraphLaunch(cudaGraphExec_t runnable, cudaStream_t stream) {
    for (const Work& work : *reinterpret_cast<Graph*>(runnable)) {
        if (auto failed = work(stream)) return failed;
    }
    return cudaSuccess;
}

cudaError_t cudaMallocAsync(void** pointer, size_t bytes, cudaStream_t stream) {
    return in_context([&] { return cuMemAllocAsync(reinterpret_cast<CUdeviceptr*>(pointer), bytes, stream); });
}
cudaError_t cudaMalloc(void** pointer, size_t bytes) {
    return in_context([&] { return cuMemAlloc(reinterpret_cast<CUdeviceptr*>(pointer), bytes); });
}
cudaError_t cudaMallocManaged(void** pointer, size_t bytes, unsigned flags) {
    return in_context([&] { return cuMemAllocManaged(reinterpret_cast<CUdeviceptr*>(pointer), bytes, flags); });
}
cudaError_t cudaFree(void* pointer) {
    return in_context([&] { return cuMemFree(number(pointer)); });
}
cudaError_t cudaPointerGetAttributes(cudaPointerAttributes* attributes, const void* pointer) {
    return in_context([&] {
        *attributes = {};
        unsigned managed = 0;
        if (cuPointerGetAttribute(&managed, CU_POINTER_ATTRIBUTE_IS_MANAGED, number(pointer)) == CUDA_SUCCESS) {
            attributes->devicePointer = const_cast<void*>(pointer);
            attributes->type = managed ? cudaMemoryTypeManaged : cudaMemoryTypeDevice;
            return cuPointerGetAttribute(&attributes->device, CU_POINTER_ATTRIBUTE_DEVICE_ORDINAL, number(pointer));
        }
        return CUDA_SUCCESS;
    });
}
cudaError_t cudaStreamGetAttribute(cudaStream_t stream, cudaStreamAttrID which, cudaStreamAttrValue* value) {
    return in_context([&] {
        return cuStreamGetAttribute(stream, static_cast<CUstreamAttrID>(which), reinterpret_cast<CUstreamAttrValue*>(value));
    });
}
cudaError_t cudaStreamSetAttribute(cudaStream_t stream, cudaStreamAttrID which, const cudaStreamAttrValue* value) {
    return in_context([&] {
        return cuStreamSetAttribute(stream, static_cast<CUstreamAttrID>(which), reinterpret_cast<const CUstreamAttrValue*>(value));
    });
}
cudaError_t cudaStreamIsCapturing(cudaStream_t stream, cudaStreamCaptureStatus* status) {
    return in_context([&] { return cuStreamIsCapturing(stream, reinterpret_cast<CUstreamCaptureStatus*>(status)); });
}
cudaError_t cudaDeviceGetAttribute(int* value, cudaDeviceAttr which, int device) {
    return in_context([&] { return cuDeviceGetAttribute(value, static_cast<CUdevice_attribute>(which), device); });
}
cudaError_t cudaMemsetAsync(void* to, int byte, size_t bytes, cudaStream_t stream) {
    return submit(stream, [=](cudaStream_t on) { return in_context([&] { return cuMemsetD8Async(number(to), byte, bytes, on); }); });
}
cudaError_t cudaMemcpyAsync(void* to, const void* from, size_t bytes, cudaMemcpyKind, cudaStream_t stream) {
    return in_context([&] { return cuMemcpyAsync(number(to), number(from), bytes, stream); });
}
cudaError_t cudaMemcpy(void* to, const void* from, size_t bytes, cudaMemcpyKind) {
    return in_context([&] { return cuMemcpy(number(to), number(from), bytes); });
}

cudaError_t cudaGetLastError() {
    const cudaError_t code = last_error;
    last_error = cudaSuccess;
    return code;
}
const char* cudaGetErrorString(cudaError_t code) {
    const char* text = nullptr;
    return cuGetErrorString(static_cast<CUresult>(code), &text) == CUDA_SUCCESS ? text : "unknown error";
}
}
