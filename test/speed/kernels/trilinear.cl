// LAUNCH: 512 512 / 16 16 : z262144 u600000 =128 =128 : floats
kernel void k(global float *out, global const uchar *volume, int n, int steps) {
  float3 p = (float3)(get_global_id(0) * 0.2f, get_global_id(1) * 0.2f, 0.5f), way = (float3)(0.1f, 0.15f, 0.95f);
  float light = 0, clear = 1;
  for (int s = 0; s < steps; s++, p += way) {
    float3 whole = floor(p), t = p - whole;
    global const uchar *c = volume + ((int)whole.z * n + (int)whole.y) * n + (int)whole.x;
    float4 low = (float4)(c[0], c[1], c[n], c[n + 1]), high = (float4)(c[n * n], c[n * n + 1], c[n * n + n], c[n * n + n + 1]);
    float4 face = mix(low, high, t.z);
    float2 edge = mix(face.lo, face.hi, t.y);
    float density = mix(edge.x, edge.y, t.x) / 8192;
    light += clear * density, clear *= 1 - density;
  }
  out[get_global_id(1) * 512 + get_global_id(0)] = light;
}
