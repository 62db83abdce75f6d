rs_matrix3x3 small = {{1, 2, 3, 4, 5, 6, 7, 8, 9}};
rs_matrix4x4 large = {{1, 0, 0, 0, 0, 2, 0, 0, 0, 0, 3, 0, 10, 20, 30, 1}};

// kernel: matrices 35
float4 matrices(float4 v) { return rsMatrixMultiply(&large, rsMatrixMultiply(&large, rsMatrixMultiply(&small, v.xy)) * 2); }
