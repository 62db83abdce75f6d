float3 RUNTIME rsMatrixMultiply(const rs_matrix3x3 *, float3);
void RUNTIME rsMatrixMultiply(rs_matrix4x4 *, const rs_matrix4x4 *);
void RUNTIME rsMatrixLoad(rs_matrix3x3 *, const float *);
void RUNTIME rsMatrixLoad(rs_matrix4x4 *, const rs_matrix3x3 *);
void RUNTIME rsMatrixLoadIdentity(rs_matrix4x4 *);
void RUNTIME rsMatrixLoadScale(rs_matrix4x4 *, float, float, float);
void RUNTIME rsMatrixTranslate(rs_matrix4x4 *, float, float, float);
void RUNTIME rsMatrixTranspose(rs_matrix3x3 *);
float RUNTIME rsMatrixGet(const rs_matrix3x3 *, uint column, uint row);
void RUNTIME rsMatrixSet(rs_matrix4x4 *, uint column, uint row, float);
uchar4 RUNTIME rsPackColorTo8888(float3);
float4 RUNTIME rsUnpackColor8888(uchar4);
uchar RUNTIME rsClamp(uchar, uchar, uchar);
float RUNTIME rsFrac(float);

// variable: mix rs_matrix3x3
rs_matrix3x3 mix = {{1, 2, 3, 4, 5, 6, 7, 8, 9}};

static float4 extend(float3 v, float w) { return (float4){v.x, v.y, v.z, w}; }

// kernel: library 42
float4 library(uint x) {
    float3 v = {1, 10, 100};
    rs_matrix3x3 small;
    rs_matrix4x4 m, other;
    switch (x) {
    case 0:
        return extend(rsMatrixMultiply(&mix, v), rsMatrixGet(&mix, 2, x + 1));
    case 1:
        rsMatrixLoad(&small, mix.m);
        rsMatrixTranspose(&small);
        rsMatrixLoad(&m, &small);
        return rsMatrixMultiply(&m, v);
    case 2:
        rsMatrixLoadScale(&m, 2, 3, 4);
        rsMatrixTranslate(&m, 5, 6, 7);
        rsMatrixLoadIdentity(&other);
        rsMatrixSet(&other, x, 0, 1);
        rsMatrixMultiply(&m, &other);
        return rsMatrixMultiply(&m, v);
    case 3:
        return convert_float4(rsPackColorTo8888((float3){-1, 0.5f, x}));
    }
    return (float4){rsUnpackColor8888((uchar4){0, 0, 0, 259 - x}).w, rsClamp(50 * x, 1, 130), rsFrac(0.25f - x), 0};
}
