// variable: image 20
rs_allocation image;

static int4 tap(rs_allocation a, int x, int y) {
    int lastX = rsAllocationGetDimX(a) - 1, lastY = rsAllocationGetDimY(a) - 1;
    return convert_int4(rsGetElementAt_uchar4(a, clamp(x, 0, lastX), clamp(y, 0, lastY)));
}

// kernel: blur 58
uchar4 blur(uint x, uint y) {
    int4 sum = 0;
    for (int dy = -1; dy <= 1; dy++)
        for (int dx = -1; dx <= 1; dx++)
            sum += tap(image, x + dx, y + dy);
    return convert_uchar4(sum / 9);
}
