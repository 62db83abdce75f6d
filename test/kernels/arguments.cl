/* LAUNCH {"kernel": "values", "global": [1], "args": [{"type": "i64", "count": 6},
    {"type": "i8", "value": -3}, {"type": "f64", "value": 1e12}, {"type": "u16", "value": 65000},
    {"type": "f32", "value": [1, 2, 3, 0]}, {"type": "u8", "value": [7, 0, 1, 2, 9, 0, 0, 0]}]} */
typedef struct { uchar a; ushort b; int c; } Small;
kernel void values(global long *out, char c, double d, ushort s, float3 v, Small small) {
    out[0] = c, out[1] = d, out[2] = s, out[3] = v.x + 10 * v.z;
    out[4] = small.a + small.b, out[5] = small.c;
}

// These values are too many for push constants.
/* LAUNCH {"kernel": "large", "global": [16], "args": [{"type": "u32", "count": 16},
    {"type": "u64", "value": [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16]},
    {"type": "u32", "value": 100}]} */
kernel void large(global uint *out, ulong16 v, uint scale) {
    out[get_global_id(0)] = v[get_global_id(0)] * scale;
}

/* LAUNCH {"kernel": "range", "global": [4, 6], "local": [2, 3], "offset": [10, 20],
    "args": [{"type": "u32", "count": 96}]} */
kernel void range(global uint4 *out) {
    size_t x = get_global_id(0) - get_global_offset(0), y = get_global_id(1) - get_global_offset(1);
    out[x + y * get_global_size(0)] = (uint4)(get_global_id(1), get_work_dim(),
        get_group_id(1) * get_num_groups(0), get_local_id(1) * get_local_size(0));
}

/* LAUNCH {"kernel": "reverse", "global": [16], "local": [8], "args": [
    {"type": "i16", "count": 16, "fill": "ramp"}, {"type": "i16", "count": 3}, {"local": 16}, {"local": 128}]} */
kernel void reverse(global short *data, global short *unused, local short *first, local float4 *second) {
    size_t i = get_local_id(0);
    first[i] = data[get_global_id(0)], second[i] = (float4)(1, 2, 3, i);
    barrier(CLK_LOCAL_MEM_FENCE);
    data[get_global_id(0)] = first[7 - i] + 100 * second[i ^ 1].w;
}
