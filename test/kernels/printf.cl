/* LAUNCH {"kernel": "k", "global": [1], "args": [{"type": "i32", "value": -7}, {"type": "f32", "value": 2.5}]} */
kernel void k(int i, float f) {
    printf("plain\n");
    printf("%d %5.2f %s %#x %c\n", i, f, "text", i * -5, 'a' - i);
    printf("%ld\n", i * 10000000000L);
}
