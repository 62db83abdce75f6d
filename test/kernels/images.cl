constant sampler_t border = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP | CLK_FILTER_NEAREST;
constant sampler_t edge = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;

/* LAUNCH {"kernel": "plane", "global": [4, 3], "args": [
    {"type": "u8", "size": [4, 3], "image": {"normalized": true}, "fill": "ramp"},
    {"type": "f32", "size": [4, 3], "image": {"order": "r"}, "fill": "ramp"},
    {"type": "f32", "size": [4, 3], "image": {}},
    {"sampler": {"normalized": true, "addressing": "repeat", "filter": "linear"}}]} */
kernel void plane(read_only image2d_t bytes, read_only image2d_t floats, write_only image2d_t out, sampler_t s) {
    int2 at = (int2)(get_global_id(0), get_global_id(1));
    float between = read_imagef(floats, s, (float2)(at.x * 0.25f, 0.5f)).x;
    write_imagef(out, at, read_imagef(bytes, border, at - 1) + between);
}

/* LAUNCH {"kernel": "lines", "global": [4, 2], "args": [
    {"type": "i16", "size": [4], "image": {}, "fill": "ramp", "min": -8},
    {"type": "i32", "size": [4, 2], "image": {}, "fill": "ramp"},
    {"type": "i8", "size": [4, 2], "image": {}}]} */
kernel void lines(read_only image1d_t one, read_only image1d_array_t many, write_only image1d_array_t out) {
    int2 at = (int2)(get_global_id(0), get_global_id(1));
    write_imagei(out, at, read_imagei(one, edge, at.x + 1) + read_imagei(many, at) + (int)get_image_array_size(many));
}

/* LAUNCH {"kernel": "volumes", "global": [3, 2, 4], "args": [
    {"type": "u16", "size": [3, 2, 4], "image": {}, "fill": "ramp"},
    {"type": "u8", "size": [3, 2, 4], "image": {}, "fill": "ramp"},
    {"type": "u32", "size": [3, 2, 4], "image": {}}]} */
kernel void volumes(read_only image3d_t cube, read_only image2d_array_t stack, write_only image2d_array_t out) {
    int4 at = (int4)(get_global_id(0), get_global_id(1), get_global_id(2), 0);
    uint4 sum = read_imageui(cube, edge, at + 1) * 1000 + read_imageui(stack, edge, at);
    write_imageui(out, at, sum + as_uint4(get_image_dim(cube)));
}

/* LAUNCH {"kernel": "texels", "global": [5], "args": [
    {"type": "f32", "size": [5], "image": {}, "fill": "ramp"}, {"type": "f32", "size": [5], "image": {}}]} */
kernel void texels(read_only image1d_buffer_t in, write_only image1d_buffer_t out) {
    int x = get_global_id(0);
    write_imagef(out, x, read_imagef(in, get_image_width(in) - 1 - x));
}
