// A libcuda.so.1 for Numba, which loads code through CUDA 12's libraries. It turns those few calls into calls
// on modules, and leaves all others to the stand-in driver, whose path is STAND_IN and which it is linked with.

#include <cuda.h>
#include <dlfcn.h>

#include <map>
#include <string>

namespace {

template <class Function>
Function* stand_in(const char* name) {
    static void* library = dlopen(STAND_IN, RTLD_NOW | RTLD_DEEPBIND);
    return reinterpret_cast<Function*>(dlsym(library, name));
}
#define CALL(name) stand_in<decltype(name)>(#name)

CUresult load(CUmodule* module, const void* code) { return CALL(cuModuleLoadData)(module, code); }

CUresult attribute(int* value, CUfunction_attribute which, CUfunction kernel) {
    return CALL(cuFuncGetAttribute)(value, which, kernel);
}

CUresult launch(const CUlaunchConfig* c, CUfunction kernel, void** arguments, void** extra) {
    return CALL(cuLaunchKernel)(kernel, c->gridDimX, c->gridDimY, c->gridDimZ, c->blockDimX, c->blockDimY, c->blockDimZ,
                                c->sharedMemBytes, c->hStream, arguments, extra);
}

}  // namespace

CUresult cuGetProcAddress_v2(const char* name, void** out, int version, cuuint64_t flags, CUdriverProcAddressQueryResult* status) {
    static const std::map<std::string, void*> own = {
        {"cuLibraryLoadData", reinterpret_cast<void*>(load)},
        {"cuLibraryUnload", stand_in<void>("cuModuleUnload")},
        {"cuLibraryGetKernel", stand_in<void>("cuModuleGetFunction")},
        {"cuKernelGetAttribute", reinterpret_cast<void*>(attribute)},
        {"cuLaunchKernelEx", reinterpret_cast<void*>(launch)},
    };
    const auto found = own.find(name);
    if (found == own.end()) return CALL(cuGetProcAddress_v2)(name, out, version, flags, status);
    *out = found->second;
    if (status != nullptr) *status = CU_GET_PROC_ADDRESS_SUCCESS;
    return CUDA_SUCCESS;
}
