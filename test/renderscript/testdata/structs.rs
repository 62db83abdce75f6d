typedef struct { int a[5]; } Row;

// kernel: turn 35
Row turn(Row in) {
    in.a[0] += in.a[in.a[1] % 5];
    return in;
}
