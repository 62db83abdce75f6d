// The part of RenderScript's runtime that these scripts use, declared so that clang mangles it as slang does.
#define RUNTIME __attribute__((overloadable))
#define VECTOR(name, lane, n) typedef lane name __attribute__((ext_vector_type(n)))

typedef unsigned char uchar;
typedef unsigned int uint;
VECTOR(uchar4, uchar, 4);
VECTOR(int4, int, 4);
VECTOR(float3, float, 3);
VECTOR(float4, float, 4);
VECTOR(double4, double, 4);

typedef struct rs_allocation {
#ifdef __LP64__
    const long *p, *unused[3];
#else
    const int *p;
#endif
} rs_allocation;

uint RUNTIME rsAllocationGetDimX(rs_allocation);
uint RUNTIME rsAllocationGetDimY(rs_allocation);
uint RUNTIME rsAllocationGetDimZ(rs_allocation);
const void *RUNTIME rsGetElementAt(rs_allocation, uint x, uint y);
uchar RUNTIME rsGetElementAt_uchar(rs_allocation, uint x);
uchar4 RUNTIME rsGetElementAt_uchar4(rs_allocation, uint x, uint y);
int RUNTIME rsGetElementAt_int(rs_allocation, uint x);
int RUNTIME rsGetElementAt_int(rs_allocation, uint x, uint y, uint z);
double4 RUNTIME rsGetElementAt_double4(rs_allocation, uint x);
void RUNTIME rsSetElementAt_uchar4(rs_allocation, uchar4, uint x);
void RUNTIME rsSetElementAt_float3(rs_allocation, float3, uint x);
void RUNTIME rsSetElementAt_double4(rs_allocation, double4, uint x);
int4 RUNTIME convert_int4(uchar4);
float4 RUNTIME convert_float4(uchar4);
uchar4 RUNTIME convert_uchar4(int4);
uchar4 RUNTIME convert_uchar4(float4);
int RUNTIME clamp(int, int low, int high);
void RUNTIME rsDebug(const char *, int);

VECTOR(uchar2, uchar, 2);
VECTOR(float2, float, 2);
typedef struct rs_matrix3x3 { float m[9]; } rs_matrix3x3;
typedef struct rs_matrix4x4 { float m[16]; } rs_matrix4x4;
float3 RUNTIME rsMatrixMultiply(const rs_matrix3x3 *, float2);
float4 RUNTIME rsMatrixMultiply(const rs_matrix4x4 *, float3);
float4 RUNTIME rsMatrixMultiply(const rs_matrix4x4 *, float4);
int RUNTIME rsAtomicInc(volatile int *);
uint RUNTIME rsAtomicMax(volatile uint *, uint);
int RUNTIME rsAtomicCas(volatile int *, int expected, int);
