// Both arrays are more aligned than their places among the merged variables.
// variable: first 7
uchar first = 1;
static uchar bytes[8] __attribute__((aligned(4))) = {1, 2, 3, 4, 5, 6, 7, 8};
static int words[8] __attribute__((aligned(16))) = {10, 20, 30, 40, 50, 60, 70, 80};

void reset(void) { bytes[1] = words[1] = 0; }

// kernel: aligned 42
int aligned(uint x) { return ((int *)bytes)[x] + ((int4 *)words)[x].y; }
