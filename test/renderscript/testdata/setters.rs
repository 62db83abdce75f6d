// variable: colours 20
// variable: points 20
// variable: wide 20
// variable: grid 20
rs_allocation colours, points, wide, grid;

// kernel: setters 40
void setters(uint x) {
    int n = *(const int *)rsGetElementAt(grid, x, 1);
    rsSetElementAt_uchar4(colours, (uchar4){n, n + 1, n + 2, n + 3}, x);
    rsSetElementAt_float3(points, (float3){n, n + 1, n + 2}, x);
    rsSetElementAt_double4(wide, rsGetElementAt_double4(wide, x) * 2, x);
}
