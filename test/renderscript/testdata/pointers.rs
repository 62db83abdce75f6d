// kernel: root 27
void root(const uchar4 *in, int *out, uint x, uint y) {
    uchar4 cell = *in;
    *out = cell.x + cell.w + 1000 * x + 10000 * y;
}
