// variable: amount 1
float amount = 0.5f;
// variable: tint float4
float4 tint = {1, 0.5f, 0.25f, 1};

// kernel: blend 35
uchar4 blend(uchar4 under, uchar4 over) {
    return convert_uchar4((convert_float4(under) * (1 - amount) + convert_float4(over) * amount) * tint);
}
