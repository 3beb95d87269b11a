// libdevice and half precision. Each thread writes one row of results.
#include <cuda_bf16.h>
#include <cuda_fp16.h>

extern "C" __global__ void singles(const float* in, float* out) {
    float x = in[threadIdx.x], size = fabsf(x);
    float results[] = {sinf(x),     expf(x / 1e4f), logf(size),  powf(size, 1.5f), sqrtf(size),
                       1 / x,       atan2f(x, 3),   tanhf(x),    cbrtf(x),         fmodf(x, 7),
                       floorf(x),   roundf(x),      rsqrtf(size), __log2f(size + 2), fminf(x, 1)};
    for (int i = 0; i < 15; i++) out[threadIdx.x * 15 + i] = results[i];
}

extern "C" __global__ void doubles(const float* in, double* out) {
    double x = in[threadIdx.x] * 1e5, size = fabs(x);
    double results[] = {cos(x), exp(x / 1e9), log(size), pow(size, 0.3), sqrt(size), 3 / x, rint(x), hypot(x, 2.0)};
    for (int i = 0; i < 8; i++) out[threadIdx.x * 8 + i] = results[i];
}

// The operands are small integers, so that every result is exact.
extern "C" __global__ void halves(const int* in, float* out) {
    int n = in[threadIdx.x];
    __half h = __int2half_rn(n);
    __half2 pair = __hfma2(__floats2half2_rn(n, 3), __half2half2(h), __float2half2_rn(0.5f));
    __nv_bfloat16 b = __float2bfloat16(n);
    float results[] = {__low2float(pair), __high2float(pair), __hmax(h, -h),      float(h < __half(2)),
                       b * b - b,         __hdiv(h, 4),       float(__half2int_rd(h * __half(0.5f)))};
    for (int i = 0; i < 7; i++) out[threadIdx.x * 7 + i] = results[i];
}
