// variable: volume 20
// variable: line 20
rs_allocation line, volume;

// kernel: sizes 122
int sizes(uint x, uint y, uint z) {
    rs_allocation either = x & 1 ? line : volume;
    return rsGetElementAt_int(volume, x, y, z) + rsGetElementAt_int(line, z) + rsGetElementAt_int(either, x) +
           1000 * (rsAllocationGetDimX(either) + 10 * rsAllocationGetDimZ(volume));
}
