// variable: curve 20
rs_allocation curve;
// variable: offsets <ConstantArray>
uchar offsets[4] = {1, 2, 3, 4};
static const uchar squares[32] = {0, 1, 4, 9, 16};

// kernel: lookup 35
uchar lookup(uchar in) {
    return rsGetElementAt_uchar(curve, in) + offsets[in % 4] + squares[in % 32];
}
