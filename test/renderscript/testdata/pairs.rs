int counts[2] = {5, 6};
uint highest[2] = {1, 0x80000000};

// kernel: pairs 43
uchar2 pairs(uchar2 in, uint x) {
    rsAtomicInc(&counts[x]);
    rsAtomicCas(&counts[x], 7, 50);
    rsAtomicMax(&highest[x], 9);
    return in + (uchar2){counts[x], highest[x]};
}
